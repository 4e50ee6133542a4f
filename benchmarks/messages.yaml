# Each message has what should come of it: the stories' numbers in their new order, with `r` on one that is written again,
# and then any new title; or nothing, question, new edition, undo or retry. Runners-up are numbered after the stories.
# `c` marks a story that gets a comment and `h` a headline in the user's words. Then come `link` for each link that is added,
# `rule`, `new title` and `new intro`. `archive` is a question on earlier editions, and `asks` a question back.
# The messages were worded, and their readings model-labelled, after the prompt was written.
intro: There is plenty to get through this time, and several places to visit on the way, so let us begin without delay.
stories:
  Dockers vote to end port blockade: Dockers in Rotterdam voted to go back to work after nine days. They won a 6% rise in pay.
  Malaria vaccine halves child deaths in trial: A vaccine cut deaths from malaria by half among 4,000 children in Ghana.
  Central bank holds interest rates: The central bank kept its rate at 3%, and said that inflation is easing.
  Volcano grounds flights in Sicily: Ash from Etna closed the airport of Catania for two days.
  Teenager wins marathon in record time: A 19-year-old runner won the Berlin marathon in two hours and one minute.
runners_up:
  Wolves return to the Ardennes: A pack of wolves has bred in the Ardennes for the first time in a century.
  Library lends out power tools: A library in Leeds now lends drills and saws as well as books.

messages:
  # Casual
  alright, get rid of number four: 1 2 3 5
  the volcano one is boring, out: 1 2 3 5
  can the vaccine piece open the issue?: 2 1 3 4 5
  these all go on a bit, tighten them up: 1r 2r 3r 4r 5r
  i only really need the first two: 1 2
  stick the dockers at the bottom: 2 3 4 5 1
  "3 reads like a press release, make it plainer": 1 2 3r 4 5
  let's name this one Harbour Dispatch: 1 2 3 4 5 title Harbour Dispatch
  throw in the wolves too: 1 2 3 4 5 6
  nah that was worse, revert: undo
  # Misspelt
  dorp the fith: 1 2 3 4
  shortn story 2 plz: 1 2r 3 4 5
  mvoe the maraton one to the top: 5 1 2 3 4
  swpa 2 and 4: 1 4 3 2 5
  delte teh bank story: 1 2 4 5
  # Negated
  no need to shorten anything: nothing
  I wouldn't cut the third: nothing
  I don't care for the marathon story: 1 2 3 4
  trim them all, but not the vaccine one: 1r 2 3r 4r 5r
  not 4, it's 5 that should go: 1 2 3 4
  # Two wishes in one
  kill 2 and put 5 first: 5 1 3 4
  make the first punchier and lose the volcano: 1r 2 3 5
  switch 1 and 2 around, then scrap the last: 2 1 3 4
  title should be Five Things; also cut number 3: 1 2 4 5 title Five Things
  # Other languages
  borra la segunda noticia: 1 3 4 5
  mach die dritte Meldung kürzer: 1 2 3r 4 5
  mets le volcan en premier: 4 1 2 3 5
  4番目の記事を削除して: 1 2 3 5
  马拉松那条挪到开头吧: 5 1 2 3 4
  togli l'ultima, per favore: 1 2 3 4
  # Remarks
  wow, nineteen years old: nothing
  this will do nicely: nothing
  brb, phone: nothing
  meh: nothing
  # Questions
  how big a raise did the dockers get?: question
  where was the vaccine tested: question
  # New topics that look like questions or orders
  what's happening with quantum computers?: new edition
  drop in house prices: new edition
  move to electric buses in Europe: new edition
  short selling rules: new edition

# Worded and labelled by another model, after the prompt was written.
messages_to_the_agent:
  "nobodys gonna read the interest rate thing, lets not bother this week": "1 2 4 5"
  "feels like the vaccine is the real lead here no?": "2 1 3 4 5"
  "id rather have the wolves than the running kid tbh": "1 2 3 4 6"
  "oh the drill borrowing one is cute, squeeze it in too": "1 2 3 4 5 7"
  "dont cut the bank one, just make it sound less like a textbook": "1 2 3r 4 5"
  "ghana piece is way too jargony, and we can live without etna": "1 2r 3 5"
  "under the volcano can u put this from me: I was stuck in Catania for two days and regret nothing": "1 2 3 4c 5"
  "marathon headline shoud just say Too young to drive, too fast to catch": "1 2 3 4 5h"
  "ugh that opening paragraph goes on forever": "1 2 3 4 5 new intro"
  "This week is such a nothing name, think of smth better. and trim the waffle before the stories": "1 2 3 4 5 new title new intro"
  "lets call this issue Ports and Plumes": "1 2 3 4 5 title Ports and Plumes"
  "almost forgot, these two need to go in https://example.org/night-trains and https://example.org/coral-recovery": "1 2 3 4 5 link link"
  "im so done with central banks. not today, not ever again pls": "1 2 4 5 rule"
  "only got room for three, keep malaria dockers and volcano in that order": "2 1 4"
  "strike can go last, and add my take to it: Six percent barely covers the rent rise.": "2 3 4 5 1c"
  "no sport this time, but do add https://example.org/school-meals thx": "1 2 3 4 link"
  "everythings fine exept the first and last ones read like press releases, have another go at those": "1r 2 3 4 5r"
  "wow 6%, good for them": "nothing"
  "no no dont touch anything, i like it as is": "nothing"
  "wait how many kids were actualy in that trial": "question"
  "is catania airport open again or does it not say": "question"
  "didnt we already run something on the port strike last month?": "archive"
  "remind me what we led with two issues ago": "archive"
  "this ones fine but going forward no celebrity gossip, ever": "rule"
  "from next week on always try n find one story from south america": "rule"
  "actually can we do a whole different issue, whats happening in space exploration": "new edition"
  "argh no that was better before, put it back how it was": "undo"
  "the election story needs to be higher up": "asks"
  "hmm swap that one with the other one": "asks"
  "can u add the link i was thinking of, the one my sister sent": "asks"
  "die Zinsen interessieren doch keinen, nimm dafür lieber die Wölfe": "1 2 6 4 5"
  "Vulkan bitte ganz nach oben und die einleitung is viel zu lang": "4 1 2 3 5 new intro"
  "hatten wir den Ätna nich schon mal in ner früheren Ausgabe?": "archive"
  "schreib unter den Marathon von mir: Ich war an der Strecke, Gänsehaut pur.": "1 2 3 4 5c"
  "nee doch nicht, mach das letzte wieder rückgängig": "undo"
  "Sport will ich grundsätzlich nie wieder drin haben, auch heute nicht": "1 2 3 4 rule"
  "le truc sur les dockers on comprend rien, tu peux le refaire sans le virer stp": "1r 2 3 4 5"
  "pour le vaccin mets comme titre Un espoir venu du Ghana, et passe-le en premier": "2h 1 3 4 5"
  "pourquoi la banque a pas bougé ses taux au fait ?": "question"
  "bon finalement fais-moi plutôt un numéro sur l'actu du cinéma": "new edition"
  "l'article sur les inondations est pas terrible, raccourcis-le": "asks"
  "faudrait pas oublier ça https://example.org/velo-paris et les loups aussi tant qu'on y est": "1 2 3 4 5 6 link"
  "lo del volcan ya lo sabe todo el mundo, mejor pon lo de la biblioteca en su lugar": "1 2 3 7 5"
  "q fuerte lo del maratón, yo a esa edad ni corría al bus jaja": "nothing"
  "el boletín que se llame Buenas noticias por fin, y lo del banco sobra": "1 2 4 5 title Buenas noticias por fin"
  "este déjalo así, pero en los próximos nada de fuentes con muro de pago porfa": "rule"
  "no me convence el título del boletín, invéntate otro": "1 2 3 4 5 new title"
  "oye qué dijimos de la malaria en los números anteriores?": "archive"
  "die havenstaking hoeft er niet in hoor, en begin maar met de marathon": "5 2 3 4"
  "zet ff onder het rentestuk van mij: Mijn hypotheek is er blij mee.": "1 2 3c 4 5"
  "hoe lang heeft die blokkade eigenlijk geduurd": "question"
  "oeps dat was niet de bedoeling, draai maar terug": "undo"
  "l'Etna nn toglierlo, però riscrivilo che così è troppo drammatico": "1 2 3 4r 5"
  "ci stanno bene sia i lupi che la biblioteca, mettili tutti e due": "1 2 3 4 5 6 7"
  "senti mi serve un'altra edizione, tutta sulle notizie di intelligenza artificiale": "new edition"
  "a nona notícia tá meio fraca né, pode tirar": "asks"
  "a manchete dos juros devia ser Tudo na mesma, e encurta essa introdução pfv": "1 2 3h 4 5 new intro"
  "zamień miejscami wulkan i bank, reszty nie ruszaj": "1 2 4 3 5"
  "ワクチンの記事ちょっと難しいから書き直して、あとマラソンは今回いらないかも": "1 2r 3 4"
  "wolves in pls, and from now on i always want an animal story in there": "1 2 3 4 5 6 rule"
