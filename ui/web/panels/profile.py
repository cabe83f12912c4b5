"""What the student has said about themselves, and what Cairn has made of their record."""

from data.errors import InvalidInputError
from ui.web.visit import Form, Panel, Visit

panel = Panel("profile", "Profile")

_LISTS = {
    "interests": "Interests",
    "goals": "Goals",
    "dislikes": "Dislikes",
    "liked": "More like these",
    "dismissed": "Not for me",
    "self_reported": "Courses not on the transcript",
}


@panel.action
def show(visit: Visit, form: Form) -> str:
    said, seen = visit.call("update_profile").profile, visit.call("show_profile")
    return visit.render("profile", profile=said, seen=seen, labels=_LISTS)


@panel.action
def add(visit: Visit, form: Form) -> str:
    if form["list"] not in _LISTS:
        raise InvalidInputError("Choose what to add it to.")
    visit.do("update_profile", **{form["list"]: [form["entry"]]})
    return show(visit, form)


@panel.action
def forget(visit: Visit, form: Form) -> str:
    visit.do("update_profile", forget=[form["entry"]])
    return show(visit, form)


@panel.action
def prefer(visit: Visit, form: Form) -> str:
    visit.do("update_profile", **form.given("difficulty_preference", "background_level"))
    return show(visit, form)
