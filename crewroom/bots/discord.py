"""The bot in Discord. It reads only messages that mention it, and so needs no privileged intent."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

import discord

from crewroom.background import in_background
from crewroom.bots.conversation import Buttons, Conversation, tokens
from crewroom.errors import InputError
from crewroom.settings import Settings, load_settings

_THREAD_NAME_LENGTH = 80


class _Bot(discord.Client):
    async def on_message(self, message: discord.Message) -> None:
        assert self.user
        text, mentions = re.subn(rf"<@!?{self.user.id}>", "", message.content)
        if not mentions or message.author.bot:
            return
        thread = message.channel
        if not isinstance(thread, discord.Thread):
            thread = await message.create_thread(name=" ".join(text.split())[:_THREAD_NAME_LENGTH] or "Crewroom")
        self._start(thread, message.author.id, lambda conversation: conversation.hear(text))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        value = dict(interaction.data or {}).get("custom_id")
        if value and isinstance(interaction.channel, discord.Thread):
            await interaction.response.defer()
            self._start(interaction.channel, interaction.user.id, lambda conversation: conversation.click(str(value)))

    def _start(self, thread: discord.Thread, person: int, act: Callable[[Conversation], None]) -> None:
        def post(text: str, buttons: Buttons) -> None:
            asyncio.run_coroutine_threadsafe(_post(thread, text, buttons), self.loop).result()

        conversation = Conversation(
            load_settings(), "discord", str(thread.parent_id), str(thread.id), str(person), post
        )
        in_background(partial(act, conversation))


def serve(settings: Settings) -> None:
    [token] = tokens(settings, "DISCORD_BOT_TOKEN")
    discord.http.Route.BASE = f"{settings.discord_url}/api/v10"
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(_connect(token))
    except discord.LoginFailure:
        raise InputError("Discord has refused DISCORD_BOT_TOKEN.") from None
    except OSError as error:
        raise InputError(f"Discord cannot be reached: {error}") from None


async def _connect(token: str) -> None:
    intents = discord.Intents(guilds=True, guild_messages=True)
    async with _Bot(intents=intents, allowed_mentions=discord.AllowedMentions.none()) as bot:
        await bot.login(token)
        _shards, gateway, _limits = await bot.http.get_bot_gateway()
        usual = discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = type(usual)(gateway)
        await bot.connect()


async def _post(thread: discord.Thread, text: str, buttons: Buttons) -> None:
    view = discord.ui.View(timeout=None)
    for label, value in buttons.items():
        view.add_item(discord.ui.Button(label=label, custom_id=value))
    view.stop()  # Clicks come to on_interaction, also after a restart.
    await thread.send(text, view=view, suppress_embeds=True)
