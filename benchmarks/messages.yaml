# Each message has what should come of it: the stories' numbers in their new order, with `r` on one that is written again,
# and then any new title; or nothing, question, new edition, undo or retry. Runners-up are numbered after the stories.
# The messages were worded, and their readings model-labelled, after the prompt was written.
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
