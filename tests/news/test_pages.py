"""Which pages are articles, and what is read from them."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest

from crewroom.news import extract_article
from crewroom.news.read.page_date import dates_in
from crewroom.news.read.walls import why_no_article

CONSENT = "a consent wall"
PAYWALL = "a paywall, with only the start of the article"
INDEX = "an index page"
LIVE_BLOG = "a live blog, whose updates make no single article"
URL = "https://city.example/news/tram"
REPORTS = {
    "en": (
        "Varn opens a tram line",
        "The city of Varn opened its new tram line on Monday after six years of building work.",
        "The line runs from the harbour to the university and has fourteen stops along the way.",
        "Officials expect forty thousand passengers a day once the students return in autumn.",
        "The first month of travel is free, and a second line is planned for the north.",
    ),
    "de": (
        "Varn eröffnet eine Straßenbahn",
        "Die Stadt Varn hat am Montag nach sechs Jahren Bauzeit ihre neue Straßenbahn eröffnet.",
        "Die Strecke führt vom Hafen zur Universität und hat insgesamt vierzehn Haltestellen.",
        "Die Verwaltung rechnet ab Herbst mit vierzigtausend Fahrgästen an jedem Werktag.",
        "Eine zweite Linie in den Norden soll in drei Jahren folgen, sagte die Bürgermeisterin.",
    ),
    "fr": (
        "Varn inaugure son tramway",
        "La ville de Varn a inauguré lundi son nouveau tramway, après six années de travaux.",
        "La ligne relie le port à l'université et dessert quatorze stations sur son parcours.",
        "La mairie attend quarante mille voyageurs par jour dès la rentrée des étudiants.",
        "Une deuxième ligne doit desservir les quartiers nord dans trois ans, selon la maire.",
    ),
    "es": (
        "Varn estrena su tranvía",
        "La ciudad de Varn estrenó el lunes su nuevo tranvía tras seis años de obras en el centro.",
        "La línea une el puerto con la universidad y cuenta con catorce paradas en su recorrido.",
        "El ayuntamiento espera cuarenta mil viajeros al día cuando vuelvan los estudiantes.",
        "Una segunda línea llegará a los barrios del norte dentro de tres años, dijo la alcaldesa.",
    ),
    "ru": (
        "В Варне пустили трамвай",
        "В понедельник в Варне после шести лет стройки открылась новая трамвайная линия.",
        "Маршрут связывает порт с университетом, на нём четырнадцать остановок.",
        "Власти ожидают сорок тысяч пассажиров в день, когда вернутся студенты.",
        "Вторую линию обещают построить на севере города через три года.",
    ),
    "ja": (
        "ヴァルン市で路面電車が開業",
        "ヴァルン市で月曜日、六年間の工事を経て新しい路面電車が開業した。",
        "路線は港と大学を結び、途中に十四の停留所が設けられている。",
        "市は学生が戻る秋以降、一日四万人の利用を見込んでいる。",
        "北部へ向かう二本目の路線も三年後に完成する予定だという。",
    ),
}
PITCHES = {
    "en": "Become a member today to unlock this story and everything else that we publish.",
    "de": "Sie möchten den ganzen Text lesen? Dann testen Sie jetzt unser Digital-Abo.",
    "fr": "Pour découvrir la fin de cet article, abonnez-vous dès maintenant.",
    "es": "Este contenido es solo para suscriptores de nuestro diario.",
    "ru": "Полный текст статьи доступен только подписчикам.",
    "ja": "この先をお読みいただくには有料会員登録が必要です。",
}
NOTICES = {
    "en": (
        "This website stores cookies on your computer to remember you and to measure how it is used.",
        "With your permission, our 212 vendors may use precise location data for advertising.",
        "You may withdraw your permission whenever you like through the link at the foot of each page.",
    ),
    "de": (
        "Wir setzen auf dieser Seite Cookies und ähnliche Techniken ein, um unser Angebot zu finanzieren.",
        "Mit einem Klick auf Zustimmen erlauben Sie die Verarbeitung Ihrer Daten durch Dritte.",
        "Ihre Auswahl können Sie später in den Datenschutzeinstellungen wieder ändern.",
    ),
    "fr": (
        "Nos partenaires et nous déposons des cookies afin de personnaliser les contenus et la publicité.",
        "En cliquant sur Tout accepter, vous autorisez le traitement de vos données personnelles.",
        "Vous pouvez revenir sur votre choix à tout moment dans les paramètres de confidentialité.",
    ),
    "es": (
        "Usamos cookies y tecnologías parecidas para analizar el tráfico y adaptar los anuncios.",
        "Al pulsar Aceptar, permite que nuestros socios accedan a los datos de su dispositivo.",
        "Puede retirar su consentimiento cuando quiera desde el panel de configuración.",
    ),
    "ru": (
        "Наш сайт сохраняет файлы cookie, чтобы показывать вам подходящую рекламу.",
        "Нажимая «Принять», вы соглашаетесь на обработку персональных данных.",
        "Изменить свой выбор можно в любой момент в настройках конфиденциальности.",
    ),
    "ja": (
        "このウェブサイトは、広告の配信とアクセス解析のためにCookieを利用します。",
        "「同意する」を押すと、個人データの取り扱いに同意したことになります。",
        "設定はプライバシーのページからいつでも変更できます。",
    ),
}
TITLE, *TRAM = REPORTS["en"]
DAY = datetime(2026, 3, 25, tzinfo=UTC)


def p(*lines):
    return "".join(f"<p>{line}</p>" for line in lines)


def json_ld(kind="NewsArticle", **fields):
    return f'<script type="application/ld+json">{json.dumps({"@type": kind, **fields})}</script>'


def read(body, title=TITLE, head="", before="", after="", url=URL, language=""):
    html = (
        f'<html lang="{language}"><head><meta charset="utf-8"><title>{title}</title>{head}</head><body>{before}'
        f"<article><h1>{title}</h1>{body}</article>{after}</body></html>"
    )
    return extract_article(html.encode(), url)


@pytest.mark.parametrize("language", REPORTS)
def test_markup_shows_walls_in_any_language(language):
    title, *lines = REPORTS[language]
    offer = f'<div class="c-paywall">{p(PITCHES[language])}<button>OK</button></div>'
    banner = f'<div role="dialog">{p(*NOTICES[language])}<button>OK</button></div>'
    locked = json_ld(isAccessibleForFree=False)

    assert why_no_article(read(p(*lines[:3]) + offer, title)) == PAYWALL
    assert why_no_article(read(p(*lines[:2]), title, head=locked)) == PAYWALL
    assert why_no_article(read("", title, before=banner)) == CONSENT


def test_a_stub_above_an_offer_with_no_telling_name_is_a_paywall():
    offer = f'<div class="k9">{p("Al abonnee?", "Vanaf € 2 per week.")}<a class="btn" href="/abo">OK</a></div>'

    assert why_no_article(read(p(*TRAM[:3]) + offer)) == PAYWALL


def test_a_text_in_several_boxes_is_read_whole():
    lines = [f"{line} This is what the city's part {n} of the plan says." for n in range(3) for line in TRAM]
    boxes = [f'<div><div class="article__body">{p(*lines[n : n + 4])}</div></div>' for n in (0, 4, 8)]

    assert read('<div class="ad"></div>'.join(boxes)).text.split("\n") == lines


def test_a_locked_page_that_is_shorter_than_it_says_is_a_paywall():
    assert why_no_article(read(p(*TRAM), head=json_ld(isAccessibleForFree="False", wordCount=900))) == PAYWALL


@pytest.mark.parametrize("language", REPORTS)
def test_a_whole_article_is_kept_without_its_banners(language):
    title, *lines = REPORTS[language]
    locked = json_ld(isAccessibleForFree=False, hasPart={"cssSelector": ".paywall"})
    pages = [
        read(p(*lines), title, after=f'<dialog class="paywall">{p(PITCHES[language])}<button>OK</button></dialog>'),
        read(f'<div id="cookieBar">{p(*NOTICES[language])}<button>OK</button></div>' + p(*lines), title),
        read(p(lines[0]) + f'<div class="paywall">{p(*lines[1:])}</div>', title, head=locked),
    ]

    assert [(page.text.split("\n"), why_no_article(page)) for page in pages] == [(lines, None)] * 3


@pytest.mark.model
@pytest.mark.parametrize("language", REPORTS)
def test_meaning_shows_walls_that_have_no_markup(language, small_models):
    title, *lines = REPORTS[language]

    assert why_no_article(read(p(*lines[:3], PITCHES[language]), title)) == PAYWALL
    assert why_no_article(read(p(*NOTICES[language]), title)) == CONSENT
    assert why_no_article(read(p(*lines), title)) is None


ARTICLES = {
    "Shop fined over cookies": p(
        "The privacy regulator has fined an online shop two million euros over its cookie banner.",
        "Websites use cookies to follow visitors, and must ask for consent before they do.",
        "“We use cookies only with your consent,” the banner said, though it had no button to refuse.",
        "The shop said that it would appeal against the decision.",
    ),
    "Gazette puts up a paywall": p(
        "The Varn Gazette will charge for its website from May, its publisher said on Monday.",
        "The paper has lost half of its advertising income in five years.",
        "Readers will have to subscribe to read more than five articles a month.",
    ),
    "Saturday's football results": "<ul>"
    + "".join(f"<li>Harbour Rovers {goals}, University Athletic 1, after extra time</li>" for goals in range(8))
    + "</ul>",
    "Night tram": p(*(f"and the night tram carries its {n} sleepers down to the water" for n in range(2, 10))),
    "The best lamp deals": "".join(
        f'<h2><a href="https://shop.example/{n}">Desk lamp number {n} for half the price</a></h2>' + p(line)
        for n, line in enumerate(TRAM)
    ),
    "Questions on the tram": "".join(
        f'<h2><a href="#q{n}">What about question number {n}?</a></h2>' + p(line) for n, line in enumerate(TRAM)
    ),
    "The opening day's programme": p(*(f"1{n}:00 {line}" for n, line in enumerate(TRAM))),
    "รถรางสายใหม่": p(*(f"เมืองเปิดรถรางสายใหม่จากท่าเรือไปมหาวิทยาลัย สถานีที่ {n} เปิดแล้ว" for n in range(8))),
}


@pytest.mark.parametrize("title", ARTICLES)
def test_an_article_that_resembles_another_kind_of_page_is_kept(title):
    page = read(ARTICLES[title], title)

    assert len(page.text) > 200
    assert why_no_article(page) is None


@pytest.mark.parametrize("language", ["en", "ru", "ja"])
@pytest.mark.parametrize(
    "card",
    [
        '<article><h2><a href="/news/{n}">{title} {n}</a></h2><p>{line}</p></article>',
        '<h3><a href="/news/{n}">{title} {n}</a></h3><p>{line}</p>',
        '<div><a href="/news/{n}">{title} {n}</a><p>{line}</p></div>',
    ],
)
def test_teasers_are_an_index_page_but_not_below_an_article(language, card):
    title, *lines = REPORTS[language]
    cards = "".join(card.format(n=n, title=title, line=line) for n, line in enumerate(lines))
    index = f'<html><head><meta charset="utf-8"></head><body><main><h1>Varn</h1>{cards}</main></body></html>'

    assert why_no_article(extract_article(index.encode(), "https://city.example/tag/varn")) == INDEX
    article = read(p(*REPORTS["de"][1:]) + f"<section>{cards}</section>", REPORTS["de"][0])
    assert (article.text.split("\n"), why_no_article(article)) == (list(REPORTS["de"][1:]), None)


@pytest.mark.parametrize(
    "entry",
    [
        '<div><time datetime="2026-03-25T{hour}:05:00Z">now</time><p>{line}</p></div>',
        "<h3>{hour}.05 Uhr</h3><p>{line}</p>",
        "<p><b>{hour}h05</b> {line}</p>",
        "<p>{hour}:05 – {line}</p>",
    ],
)
def test_a_run_of_updates_is_a_live_blog_but_comments_are_not(entry):
    entries = "".join(entry.format(hour=18 - n, line=line) for n, line in enumerate(REPORTS["de"][1:]))

    assert why_no_article(read(entries)) == LIVE_BLOG
    assert why_no_article(read(p(*TRAM), after=f'<div id="comments">{entries}</div>')) is None


def test_a_page_that_calls_itself_a_live_blog_is_one():
    assert why_no_article(read(p(*TRAM), head=json_ld("LiveBlogPosting"))) == LIVE_BLOG


@pytest.mark.parametrize(
    "top",
    [
        p(TITLE, "By Ann Reed", "March 25, 2026", "4 min read"),
        p("Von Jan Roth und Eva Lind, Varn | 25. März 2026, 10:39 Uhr | Lesezeit: 3 Minuten"),
        p("Текст: Анна Орлова", "Фото: Иван Петров / ТАСС"),
        p("2026年3月25日 10時30分", "記者 山田花子"),
        '<p class="byline">Ann Reed covers transport.</p><figure><figcaption>A tram at dawn.</figcaption></figure>',
    ],
)
def test_what_stands_above_the_text_is_left_out(top):
    assert read(top + p(*TRAM)).text.split("\n") == TRAM


@pytest.mark.parametrize("first", ["It is open.", "On March 25, 2026, the wait ended.", "The facts:"])
def test_a_short_first_paragraph_is_kept(first):
    assert read(p(first, *TRAM)).text.split("\n") == [first, *TRAM]


@pytest.mark.parametrize(
    "written",
    [
        "25. März 2026",
        "2026年3月25日",
        "25 марта 2026 г.",
        "2026년 3월 25일",
        "Publié le 25 mars 2026 à 10h30",
        "25 de marzo de 2026",
        "25 marca 2026",
        "25 Mart 2026",
        "٢٥ مارس ٢٠٢٦",
        "25 มีนาคม 2569",
        "Wednesday, Mar. 25th, 2026",
        "03/25/2026",
        "25.03.2026",
        "Updated 2 April 2026 · Published 25 March 2026",
        '<time datetime="2026-03-25">Wednesday</time>',
        '<span itemprop="datePublished" content="2026-03-25">Wednesday</span>',
    ],
)
def test_the_date_under_the_headline_goes_before_all_others(written):
    page = read(
        p(written, *TRAM),
        head='<meta property="article:modified_time" content="2026-04-02">',
        before="<header>1 January 2026</header>",
        url="https://city.example/2026/03/14-stops-on-new-tram.html",
    )

    assert page.published == DAY


@pytest.mark.parametrize(
    "head",
    [
        "<meta content='2026-03-25' property='article:published_time'>",
        '<meta name="DC.date.issued" content="20260325">',
        json_ld(dateModified="2026-04-02", datePublished="March 25, 2026"),
        json_ld(datePublished="2999-01-01") + '<meta name="date" content="2026-03-25">',
    ],
)
def test_a_date_in_the_metadata(head):
    assert read(p(*TRAM), head=head, url="https://city.example/2026/03/05/tram").published == DAY


@pytest.mark.parametrize(
    "parts",
    [
        {"url": "https://city.example/2026/03/5-things-to-know.html"},
        {"before": f"<div>{datetime.now(UTC):%d %B %Y}</div>"},
        {"after": '<aside><time datetime="2026-03-01">1 March 2026</time></aside>'},
        {"after": '<div class="comments"><p class="date">1 March 2026</p></div>'},
        {"after": "<footer>Last changed 1 March 2026</footer>"},
        {"head": json_ld(datePublished=f"{datetime.now(UTC) + timedelta(days=300):%Y-%m-%d}")},
    ],
)
def test_a_date_that_is_not_the_articles(parts):
    assert read(p("Work on the line began on 3 May 2020, in the rain.", *TRAM), **parts).published is None


def test_the_language_says_which_number_is_the_month():
    months = [[date.month for date in dates_in("03/04/2026", language)] for language in ("en-us", "fr", "en")]

    assert months == [[3], [4], []]


def test_any_metadata_gives_an_article():
    chance = random.Random(3)
    values = [
        None,
        7,
        "",
        "http://[",
        "9" * 30,
        "31.02.2026",
        "0001-01-01T00:00+14:00",
        [],
        [[]],
        {},
        {"@id": []},
        {"url": 1},
    ]
    keys = ["@type", "@graph", "mainEntity", "image", "datePublished", "hasPart", "wordCount", "publisher", "logo"]
    for _ in range(60):
        fields = {key: chance.choice(values) for key in chance.sample(keys, 4)}
        page = read(p(*TRAM), head=json_ld(**fields), language=chance.choice(["", "x y", "zz-1", "../de"]))

        assert (page.text.split("\n"), page.image) in (
            (TRAM, None),
            (TRAM, f"https://city.example/news/{fields.get('image')}"),
        )


def test_the_picture_is_the_articles_own():
    photo = '<meta property="og:image" content="/tram.jpg"><meta property="og:image:alt" content="A tram">'
    logo = '<meta property="og:image" content="/site-logo.png">'
    heads = [
        photo,
        logo + json_ld(image={"url": "/tram.jpg", "caption": "A tram"}),
        logo,
        json_ld(image="javascript:x"),
    ]

    pictures = [(page.image, page.image_alt) for page in (read(p(*TRAM), head=head) for head in heads)]

    assert pictures == [("https://city.example/tram.jpg", "A tram")] * 2 + [(None, "")] * 2


@pytest.mark.parametrize(
    ("parts", "genre"),
    [
        ({"head": json_ld("OpinionNewsArticle")}, "opinion"),
        ({"head": json_ld("AdvertiserContentArticle"), "title": "Review: a tram"}, "advertising"),
        ({"head": '<meta property="article:section" content="Opinión">'}, "opinion"),
        ({"url": "https://city.example/meinung/tram"}, "opinion"),
        ({"title": "【社説】路面電車"}, "opinion"),
        ({"title": "Review: the new tram"}, "review"),
        ({"title": "Review finds faults in tram", "url": "https://city.example/opinion-polls/review"}, "news"),
        ({"before": "<div>Anzeige</div>"}, "news"),
    ],
)
def test_the_genre_is_the_publishers_label(parts, genre):
    assert read(p(*TRAM), **parts).genre == genre
