"""A reader's journeys through the review and the chapter test of a small book."""

import json
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.helpers.browser import serious_faults

pytestmark = pytest.mark.slow


def question(name, options="", prompt="What is one and one?"):
    answers = "- `2`\n\n  Add.\n- `3`\n\n  Too many."
    return f":::{{question}} {name}\n{options}\n{prompt}\n\n{answers}\n:::\n\n"


CELL = """from prmlbook.notebook import Slider, explore, versions

@versions("double", lambda rng: rng.integers(3, 90, size=1))
def double(a=5):
    return dict(twice=2 * a, slip=a)

def draw(ax, n):
    ax.plot([0, 1], [0, n])
    return {"Slope": n}

explore(draw, Slider("Slope", [1, 2], start=1))"""
PARAGRAPHS = "".join(f"Paragraph {n}.\n\n" for n in range(60))
CURVES = f""":::{{plot}} explore-line
A line.

Move it.

The legend's answer.

A rising line.
:::

Sums are defined by

$$
s = a + b .
$$ (eq-1-1)

Doubling is adding twice.

:::{{question}} double
What is twice {{glue:var}}`a`?

- {{glue:var}}`twice`

  Double it.
- {{glue:var}}`slip`

  That is once.
:::

{PARAGRAPHS}
{question("cites", prompt="By (1.1), what is one and one?")}
{question("plot", ":shows: explore-line", "Read the plot.")}
{question("named", ":taught-by: Paragraph 7.")}"""
ODDS = """Odds are ratios.

:::{question} pick
:right: 2
Which is even?

- One

  It is odd.
- Two

  It is even.
:::"""
EXERCISES = """## Exercise 1.3: Fruit

```{exercise} 1.2
:difficulty: 1
```

There are three boxes.

:::{question} 1.3a
What is the probability of an apple?
:::

:::{hint}
Use the sum rule.
:::

:::{question} 1.3b
:shows: question-1-3a
And of the green box?
:::

```{solution}
```

It is 0.34. The check adds the three cases.

```{code-cell}
print("The sum is", round(0.06 + 0.1 + 0.18, 2))
```"""
RIGHT = {"cites": "2", "plot": "2", "named": "2", "1.3a": "0.34", "1.3b": "1/2"}
RESULTS = "(key) => Progress.get(key).results.map((r) => `${r.source} ${r.right}`)"
REPEATED_IDS = """() => [...document.querySelectorAll("[id]")].map((e) => e.id)
  .filter((id, i, all) => all.indexOf(id) < i)"""


@pytest.fixture(scope="module")
def site(shared_book):
    """The pages are opened from files, which allow the least."""
    book = shared_book
    book.write("ch01/a", CURVES, title="1.1 Curves", cell=CELL)
    book.write("ch01/b", ODDS, title="1.2 Odds")
    book.write("ch01/exercises", EXERCISES, cell="unrelated = 1")
    book.write("ch01/primer", question("primer"))
    book.write("progress", "```{progress-record}\n```\n\n```{progress-file}\n```")
    book.write("review", "```{review}\n```")
    book.write("test", "```{chapter-test}\n```")
    book.translate(
        "ch01/a", {"Paragraph 7.": "문단 7.", "Read the plot.": "그림을 읽자."}
    )
    book.build()
    book.build(language="ko")
    return book


def url(site, page):
    return site.path(page).as_uri()


def pool(site, edition=""):
    script = site.path(f"{edition}index").parent / "_static/question-pool.js"
    data = json.loads(script.read_text().partition(" = ")[2].rstrip(";\n"))
    return {card["key"]: card["lesson"]["href"] for card in data["cards"]}


def enter(form, right=True):
    key = form.get_attribute("data-question")
    if key == "pick":
        return form.get_by_role("radio").nth(int(right)).check()
    text = RIGHT.get(key) or f"2 * {form.locator('.prompt .varies').inner_text()}"
    return form.get_by_role("textbox").fill(text if right else "1000")


def answer(page, right=True):
    """Answer the review's question, go on, and return its key."""
    form = page.locator(".dealt form")
    key, title = form.get_attribute("data-question"), heading(page).inner_text()
    enter(form, right)
    form.get_by_role("button", name="Check").click()
    page.get_by_role("button", name="Continue").click()
    expect(heading(page)).not_to_have_text(title)
    return key


def heading(page):
    return page.locator(".review > h2")


def test_each_question_links_to_the_prose_that_teaches_it(site):
    def text_at(href):
        page, _, anchor = href.partition(".html")
        article = site.article(page)
        return (article.find(id=anchor[1:]) if anchor else article.h1).text.strip("#")

    assert {key: text_at(href) for key, href in pool(site).items()} == {
        "double": "Doubling is adding twice.",
        "cites": "Sums are defined by",
        "plot": "Paragraph 59.",
        "named": "Paragraph 7.",
        "pick": "Odds are ratios.",
        "1.3a": "1.2 Odds",
        "1.3b": "1.2 Odds",
    }
    assert pool(site, "ko/") == pool(site)


def test_an_author_is_told_of_a_missing_figure_or_paragraph(book):
    faults = [
        question("a", ":taught-by: absent words"),
        question("b", ":shows: fig-absent"),
        question("c", prompt="In the plot of the line, what is its slope?"),
    ]
    book.write("ch01/a", "".join(faults), title="1.1 Curves")
    errors = book.errors()
    for message in ("'absent words'", "nothing named 'fig-absent'", "with :shows:"):
        assert message in errors


def test_a_review_over_a_week_and_in_another_time_zone(site, visit):
    page = visit("about:blank", width=360, timezone_id="Asia/Seoul")
    page.clock.set_fixed_time("2027-01-01T23:30+09:00")
    page.goto(url(site, "review"))
    expect(heading(page)).to_have_text("There is nothing to review yet")
    page.goto(url(site, "ch01/a"))
    page.locator("#question-double").scroll_into_view_if_needed()
    page.wait_for_function("Progress.note('reached/ch01/a') === 'double'")
    page.goto(url(site, "ch01/b"))
    enter(page.locator("#question-pick"))
    page.get_by_role("button", name="Check").click()

    page.goto(url(site, "review"))
    expect(heading(page)).to_have_text("Question 1 of 1")
    form, field = page.locator(".dealt form"), page.locator(".dealt input")
    first = form.locator(".prompt").inner_text()
    assert first != "What is twice 5?"
    field.fill("2 +")
    field.press("Enter")
    expect(form).to_have_attribute("data-verdict", "unreadable")
    assert page.evaluate(RESULTS, "double") == []
    expect(form.locator("details, .lesson")).to_have_count(0)
    page.get_by_role("button", name="Give up").click()
    expect(form.get_by_text("Double it.")).to_be_visible()
    assert serious_faults(page, "article") == []
    form.locator(".lesson a").click()
    expect(page.locator(":target")).to_have_text("Doubling is adding twice.")
    page.goto(url(site, "review"))
    expect(heading(page)).to_have_text("Question 2 of 2: another try")
    assert form.locator(".prompt").inner_text() != first
    answer(page)
    expect(page.locator(".when")).to_contain_text("tomorrow, Saturday, January 2, 2027")
    page.reload()
    expect(heading(page)).to_have_text("Nothing is due today")

    page.clock.set_fixed_time("2027-01-02T07:00+09:00")
    page.goto(url(site, "progress"))
    expect(page.locator(".next-step")).to_contain_text("Questions due now: 1.")
    page.locator(".next-step a").click()
    assert answer(page) == "double"
    expect(page.locator(".when")).to_contain_text("due on Monday, January 4, 2027")

    stored = page.evaluate("({ ...localStorage })")
    page = visit(url(site, "index"), timezone_id="Pacific/Honolulu")
    page.evaluate("(items) => void Object.assign(localStorage, items)", stored)
    page.clock.set_fixed_time("2027-01-08T22:00-10:00")  # the 9th in Seoul and in UTC
    page.goto(url(site, "review"))
    assert {answer(page), answer(page)} == {"double", "pick"}
    expect(page.locator(".when")).to_contain_text(
        "January 15, 2027. Questions due then: 2"
    )


def test_the_first_releases_answers_are_due_and_come_with_what_they_need(site, visit):
    page = visit(url(site, "index"))
    answers = {
        "plot": {"entry": "2", "marked": True, "solved": True},
        "1.3b": {"entry": "9", "marked": True, "solved": False},
    }
    old = json.dumps({"version": 1, "answers": answers})
    page.evaluate("(text) => localStorage.setItem('prmlbook-progress', text)", old)
    page.goto(url(site, "review"))
    dealt = page.locator(".dealt")
    expect(dealt).to_contain_text(
        "three boxes. What is the probability of an apple?", use_inner_text=True
    )
    expect(dealt).not_to_contain_text("sum rule")
    expect(dealt.get_by_role("textbox")).to_have_value("")
    page.get_by_role("button", name="Give up").click()
    expect(dealt.get_by_text("It is 0.34.")).to_be_visible()
    expect(dealt.get_by_text("The sum is 0.34")).to_be_visible()
    expect(dealt).not_to_contain_text("print(")
    expect(dealt.get_by_text("The answer to this question: 0.5")).to_be_visible()
    page.get_by_role("button", name="Continue").click()
    dealt.get_by_role("slider").press("ArrowRight")
    expect(dealt.locator(".explorable")).to_have_attribute("data-frame", "1")
    expect(dealt).not_to_contain_text("legend's answer")
    assert [answer(page), answer(page, False), answer(page, False)] == [
        "plot",
        "1.3b",
        "1.3b",
    ]
    expect(page.locator(".score")).to_have_text("Right at the first try: 1 of 2.")


def test_a_test_is_shared_kept_marked_at_the_end_and_feeds_the_review(site, visit):
    def dealt(page):
        expect(page.locator(".dealt")).to_have_count(6)
        script = "(all) => all.map((f) => [f.dataset.question, f.dataset.version])"
        return page.locator(".dealt form").evaluate_all(script)

    def form(key):
        return page.locator(f'form[data-question="{key}"]')

    query = f"?seed={quote('<b>2반 & 3')}"
    page = visit(url(site, "test") + query, width=360)
    questions = dealt(page)
    assert dealt(visit(url(site, "ko/test") + query)) == questions
    assert page.evaluate(REPEATED_IDS) == []
    expect(page.locator(".share a")).to_have_text("<b>2반 & 3")
    expect(form("cites").locator(".prompt a")).to_have_attribute(
        "href", url(site, "ch01/a") + "#eq-1-1"
    )
    for key, right in {"double": True, "pick": True, "cites": False}.items():
        enter(form(key), right)
        page.keyboard.press("Enter")
    form("named").get_by_role("textbox").fill("(2")
    page.keyboard.press("Enter")
    expect(page.locator("[data-verdict]")).to_have_attribute(
        "data-verdict", "unreadable"
    )
    expect(page.locator(".dealt details")).to_have_count(0)
    assert page.evaluate("Progress.all().size") == 0

    page.goto(url(site, "test"))
    assert "?seed=" in page.url
    page.locator(".resume a").click()
    page.locator("a.language-switch:visible").click()
    assert dealt(page) == questions
    expect(form("cites").get_by_role("textbox")).to_have_value("1000")
    page.locator("a.language-switch:visible").click()
    page.get_by_role("button", name="Finish and see").click()
    expect(page.locator("#test-warning")).to_contain_text("no answer")
    page.get_by_role("button", name="Finish anyway").click()
    for _ in range(2):
        expect(page.locator(".results h2")).to_have_text("Your score: 2 of 6")
        expect(page.locator(".scores b")).to_have_text(["1 of 4", "1 of 2"])
        expect(form("cites").get_by_text("Add.")).to_be_visible()
        expect(form("cites").get_by_role("textbox")).to_be_disabled()
        page.reload()
    assert serious_faults(page, "article") == []
    results = [
        page.evaluate(RESULTS, key) for key in ("pick", "cites", "plot", "named")
    ]
    assert results == [["test true"], ["test false"], ["test false"], []]
    assert page.evaluate("Progress.state('pick')") == "right"
    page.locator(".to-review a").click()
    assert answer(page) in {"cites", "plot", "1.3a", "1.3b"}


@pytest.mark.parametrize("name", ["review", "test"])
def test_without_javascript_a_page_says_so(site, visit, name):
    page = visit(url(site, name), java_script_enabled=False)
    assert page.locator(".practice").inner_text() == f"The {name} needs JavaScript."
