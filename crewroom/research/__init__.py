"""What the other bundled crews draw on: people, Wikipedia, page summaries, social posts and markets."""
