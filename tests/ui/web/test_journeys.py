"""Whole journeys in Chromium. `open_page` checks that the browser asks no other server."""

import csv
import json
import re

from playwright.sync_api import expect

from tests.ui.web.conftest import serving
from tools.access import Caller
from tools.accounts.sign_in import first_link
from ui.web.app import build_app
from ui.web.visit import Site

PASSWORD = "stones on a hill"
MARKUP = "<img src=x onerror=document.title=1>${7*7}{{value}}"


def click(scope, name, role="button"):
    scope.get_by_role(role, name=name).first.click()


def settle(page):
    expect(page.locator(".masthead")).to_be_visible()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


def tab(page, title):
    click(page, title, "tab")
    panel = page.get_by_role("tabpanel").filter(visible=True)
    expect(panel.locator(".waiting")).to_have_count(0)
    settle(page)
    return panel


def say(page, message):
    page.get_by_role("textbox", name="Message").fill(message)
    page.keyboard.press("Enter")
    return answer_to(page, message)


def answer_to(page, message):
    turn = page.locator(".turn:last-child", has_text=message)
    expect(turn.locator(".answer")).to_be_visible()
    settle(page)
    return turn


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name, "link")
    return download.value.path().read_text()


def test_a_students_journey(open_page, demo_url, warnings):
    page = open_page(demo_url)
    click(page, "Demo Sophomore")
    expect(page.locator(".masthead")).to_contain_text("simulated data")
    click(page, "What should I take next?")
    turn = answer_to(page, "What should I take next?")
    expect(turn).to_contain_text("recommend_courses")
    expect(turn.get_by_role("img", name="Predicted").first).to_be_visible()
    cards = page.locator(".turn").first.locator("article")
    first, second = (
        " ".join(title.split()[:2]) for title in cards.locator("h3").all_inner_texts()[:2]
    )

    click(cards.first, "Why")
    expect(answer_to(page, f"Why {first}?").locator(".parts li").first).to_be_visible()
    click(cards.first, "Add to plan")
    plan = page.locator("#panel-plan")
    expect(plan.get_by_role("rowheader")).to_have_text([first])
    click(cards.nth(1), "Not for me")
    answer_to(page, f"{second} is not for me")
    expect(say(page, "What should I take next?").locator("h3", has_text=second)).to_have_count(0)
    expect(say(page, "Tell me about CS 999")).to_contain_text("not in the catalogue")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Type a question first")).to_be_visible()

    click(plan, f"Move {first} to")
    settle(page)
    click(plan, "Draft a plan")
    click(plan, "Save as the plan")
    expect(plan).to_contain_text("completes")
    rows = list(csv.DictReader(downloaded(page, "Export").splitlines()))
    assert [row["course"] for row in rows] == plan.get_by_role("rowheader").all_inner_texts()
    assert first in page.request.get(f"{demo_url}/print/plan").text()

    click(cards.first, "Prerequisites")
    expect(page.get_by_role("group", name=f"Prerequisites of {first}")).to_be_visible()
    expect(page.locator(".map .own").first).to_be_visible()
    expect(tab(page, "Record")).to_contain_text("Calculus I")
    expect(tab(page, "Degree")).to_contain_text("Computer Science")
    expect(tab(page, "Opportunities").locator("article")).to_have_count(5)

    rating = tab(page, "Lists").locator("details.card").first
    for score in rating.get_by_role("radio", name="4").all():
        score.check()
    click(rating, "Save rating")
    expect(rating.locator("summary").first).to_contain_text("rated")
    click(page, "Take part")
    expect(page.get_by_role("heading", name="List C")).to_be_visible()
    for score in page.get_by_role("radio", name="3").all():
        score.check()
    click(page, "Send ratings")
    expect(page.locator("#panel-lists")).to_contain_text("Random")

    profile = tab(page, "Profile")
    profile.get_by_label("Entry").fill(MARKUP)
    click(profile, "Add")
    expect(profile.locator(".chip").first).to_contain_text(MARKUP)
    click(profile, f"Forget {second}")
    expect(profile.locator(".chip")).to_have_count(1)
    expect(say(page, MARKUP).locator(".asked")).to_have_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0

    page.reload()
    page.get_by_text("Earlier conversations").click()
    click(page.locator(".menu"), "What should I take next?")
    expect(page.locator(".turn")).to_have_count(6)
    tab(page, "Account")
    assert json.loads(downloaded(page, "Export all"))["student"][0]["student"] == "D1"
    click(page, "Switch persona")
    expect(page.get_by_role("button", name="Demo Advisor")).to_be_visible()
    assert page.request.get(f"{demo_url}/download/my-data.json").status == 401
    assert [text[:21] for text in warnings] == ["Type a question first"]


def test_an_advisors_journey(open_page, demo_url, shared_demo, warnings):
    [best, other, *_] = shared_demo.call("recommend_courses", student="D3").items
    shared_demo.call("add_to_plan", {"course": best.course}, student="D3")
    page = open_page(demo_url)
    click(page, "Demo Advisor")
    expect(page.locator("article", has_text="Demo Biology")).to_contain_text("gateway course")
    click(page, "Demo Biology", "link")
    expect(page.locator("#panel-brief")).to_contain_text("Failed BIO 130")
    assert "Failed BIO 130" in page.request.get(f"{demo_url}/print/brief?student=D3").text()
    expect(say(page, "How would they do in BIO 210?")).to_contain_text("predict_grade")

    lists = tab(page, "Lists")
    expect(lists.get_by_role("columnheader", name="CF grader").first).to_be_visible()
    lists.get_by_label("Why, or why not").first.fill(best.course)
    lists.get_by_label("Above").first.fill(other.course)
    click(lists, "Explain")
    expect(lists.get_by_role("status")).to_contain_text(other.course)

    notes = tab(page, "Notes")
    notes.get_by_label("A new note").fill(MARKUP)
    click(notes, "Save note")
    expect(notes.locator("article")).to_contain_text(MARKUP)
    degree = tab(page, "Degree")
    degree.get_by_label("Course that is asked for").fill("STAT 999")
    degree.get_by_label("Reason").fill("Covered elsewhere")
    click(degree, "Grant")
    expect(page.get_by_text("not in the catalogue")).to_be_visible()
    degree.get_by_label("Course that is asked for").fill("STAT 120")
    click(degree, "Grant")
    expect(degree.locator("article")).to_contain_text(re.compile("Covered elsewhere.*ADV1"))
    click(tab(page, "Plan"), "Approve this plan")
    expect(page.locator("#panel-plan .badge").first).to_contain_text("Approved by ADV1")

    [theirs, *_] = shared_demo.call("review_caseload", caller=Caller("advisor", "ADV2")).items
    page.goto(f"{demo_url}/advisee/?student={theirs.student}")
    expect(page.locator("#panel-brief")).to_contain_text("open only to the student")
    assert "advisor:ADV1" in [
        x.viewer for x in shared_demo.call("show_notes", student="D3").viewers
    ]
    assert [text[:8] for text in warnings] == ["STAT 999"]


def test_quick_actions_take_effect_in_order(open_page, demo_url):
    page = open_page(demo_url)
    click(page, "Demo Newcomer")
    profile = tab(page, "Profile")
    held = []
    page.route("**/queue/join*", lambda route: held.append(route), times=1)
    for entry in ("owls", "tides"):
        profile.get_by_label("Entry").fill(entry)
        click(profile, "Add")
    page.wait_for_timeout(500)  # Time for the second request to overtake the first, if it can.
    held[0].continue_()
    settle(page)
    expect(profile.locator(".chip")).to_contain_text(["owls", "tides"])


def tab_to(page, target):
    """Presses Tab until the target has the focus, which must then be plain to see."""
    expect(target).to_be_attached()
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return expect(target).to_be_in_viewport()
    raise AssertionError("The keyboard does not reach it.")


def test_the_keyboard_alone_is_enough_on_a_phone_too(open_page, demo_url):
    page = open_page(demo_url, viewport={"width": 390, "height": 800}, color_scheme="dark")

    def press(name, role="button"):
        tab_to(page, page.get_by_role(role, name=name).first)
        page.keyboard.press("Enter")

    press("Demo Senior")
    settle(page)
    tab_to(page, page.get_by_role("textbox", name="Message"))
    page.keyboard.type("What should I take next?\n")
    answer_to(page, "What should I take next?")
    press("Add to plan")
    settle(page)
    press("Record and plan")
    expect(page.locator("#panel-plan").get_by_role("rowheader")).to_be_visible()
    press("Remove")
    expect(page.locator("#panel-plan").get_by_role("rowheader")).to_have_count(0)
    press("Degree", "tab")
    expect(page.locator("#panel-degree")).to_contain_text("Psychology")
    press("More tabs")
    press("Profile")
    tab_to(page, page.get_by_label("Entry"))
    page.keyboard.type("memory\n")
    expect(page.locator("#panel-profile .chip")).to_contain_text("memory")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def files(contents):
    return [
        {"name": x, "mimeType": "text/plain", "buffer": y.encode()} for x, y in contents.items()
    ]


CATALOGUE = {
    "institution.yaml": "name: Hill College\ncurrent_term: Fall 2026\n",
    "courses.csv": "code,title,credits,prerequisites\nART 101,Drawing,3,\n"
    f"ART 201,={MARKUP},3,ART 101\n",
    "art.yaml": "code: ART\nname: Art\nrequirements: [{name: Studio, all: [ART 101, ART 201]}]\n",
}


def welcome(open_page, cairn, url, who):
    page = open_page(f"{url}/welcome/{first_link(cairn)}")
    page.get_by_label(who).check()
    page.get_by_label("Username").fill("first")
    page.get_by_label("Choose a password").fill(PASSWORD)
    click(page, "Continue")
    expect(page.get_by_text("Cairn is empty")).to_be_visible()
    return page


def upload(page, cairn, contents):
    page.get_by_label("Files to import").set_input_files(files(contents))
    click(page, "Check")
    expect(page.get_by_text("nothing is stored yet")).to_be_visible()
    assert not cairn.has_data
    click(page, "Import and train")
    expect(page.get_by_text("The last import")).to_be_visible()
    expect(page.locator("progress")).to_have_count(0)


def test_a_student_alone_goes_from_an_empty_home_to_advice(open_page, cairn, warnings):
    with serving(lambda url: build_app(Site(cairn))) as url:
        page = welcome(open_page, cairn, url, "A student on my own")
        upload(page, cairn, CATALOGUE)
        transcript = tab(page, "Transcript")
        transcript.get_by_label("Paste it").fill("Fall 2025\nART 101  Drawing  3.00  C\n")
        click(transcript, "Preview")
        expect(transcript.get_by_label("grade, line 1")).to_have_value("C")
        transcript.get_by_label("grade, line 1").fill("A")
        click(transcript, "Confirm")
        expect(page.get_by_text("Your transcript is saved")).to_be_visible()
        assert cairn.call("show_record", student="first").gpa == 4
        turn = say(page, "What should I take next?")
        expect(turn.locator("h3")).to_contain_text(f"ART 201 ={MARKUP}")
        click(turn, "Add to plan")
        assert f"'={MARKUP}" in downloaded(page, "Export")
        assert page.locator("img[src=x]").count() == 0
        assert warnings == []


def test_a_first_administrator_imports_trains_and_invites_a_student(open_page, cairn):
    with serving(lambda url: build_app(Site(cairn))) as url:
        page = welcome(open_page, cairn, url, "An administrator")
        upload(page, cairn, CATALOGUE | {"students.csv": "student,name\nS1,Ann\n", "x.txt": ""})
        expect(page.get_by_text("File not used")).to_be_visible()
        models = tab(page, "Models")
        expect(models).not_to_contain_text("Not trained")
        expect(models).to_contain_text("What students think")
        people = tab(page, "People")
        people.get_by_label("Username").fill("ann")
        people.get_by_label("Student's or advisor's id").fill("S1")
        click(people, "Add")

        student = open_page(people.locator(".secret").inner_text())
        student.get_by_label("Choose a password").fill(PASSWORD)
        click(student, "Continue")
        click(student, "Sign out")
        student.get_by_label("Username").fill("ann")
        student.get_by_label("Password").fill(PASSWORD)
        click(student, "Sign in")
        expect(student.locator(".masthead")).to_contain_text("Ann")
        [cookie] = student.context.cookies()
        assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Lax")

        people.get_by_label("Student's id", exact=True).fill("S1")
        click(people, "Erase")
        expect(people.get_by_role("rowheader")).to_have_text(["first"])
        student.evaluate("dispatchEvent(new Event('focus'))")
        expect(student.get_by_role("heading", name="Sign in")).to_be_visible()
