"""Builds a page's Gradio app. It is built empty, and every handler fills it for the one asking."""

import sys
from collections.abc import Iterator
from html import escape
from typing import Any

import gradio as gr
from pydantic import ValidationError

from data import limits
from data.errors import InvalidInputError
from ui.api.failures import explain_failure
from ui.web.pages import Page
from ui.web.panels import chat, header, status
from ui.web.visit import Form, Panel, Site, Visit

_ATTACH = "import('/static/cairn.js').then(cairn => cairn.attach('{}', element, trigger, watch))"
_SETTLED = "async () => (await import('/static/cairn.js')).settled('{}')"
_OPEN_TAB = "() => ({__type__: 'update', selected: document.body.dataset.tab})"
_SAY = "async text => ((await import('/static/cairn.js')).say(text), '')"
_WAITING = '<div class="waiting" role="status" aria-label="Loading"><i></i><i></i><i></i></div>'


def theme() -> gr.themes.Base:
    """The colours are the style sheet's, which follows the system's light or dark setting."""
    colours = {
        "body_background_fill": "var(--page)",
        "body_text_color": "var(--ink)",
        "body_text_color_subdued": "var(--soft)",
        "background_fill_primary": "var(--paper)",
        "background_fill_secondary": "var(--wash)",
        "block_background_fill": "transparent",
        "border_color_primary": "var(--line)",
        "input_background_fill": "var(--paper)",
        "input_placeholder_color": "var(--soft)",
    }
    dark = {f"{name}_dark": value for name, value in colours.items()}
    fonts = ["Plex", "system-ui", "sans-serif"]
    base = gr.themes.Base(font=fonts, font_mono=["ui-monospace", "monospace"])
    return base.set(color_accent="var(--accent)", **colours, **dark)


def respond(visit: Visit, panel: Panel, sent: object) -> Iterator[str]:
    try:
        form = Form.model_validate(sent)
        action = panel.actions[form.action]
    except ValidationError, KeyError:
        raise InvalidInputError("The page sent something unexpected. Reload it.") from None
    try:
        shown = action(visit, form)
        yield from [shown] if isinstance(shown, str) else shown
    except Exception as error:
        # Any other action leaves the panel as it is, with all that was typed into it.
        if form.action != "show":
            raise
        yield visit.render("problem", message=explain_failure(error))


def _place(site: Site, panel: Panel) -> gr.HTML:
    latest: dict[str | None, Visit] = {}

    def handle(request: gr.Request, event: gr.EventData) -> Iterator[Any]:
        assert request.request is not None
        visit = latest[request.session_hash] = Visit.of(site, request.request)
        try:
            for html in respond(visit, panel, event._data):
                # A reply that is still being worded must not overwrite the next turn.
                yield html if latest.get(request.session_hash) is visit else gr.skip()
            for message in visit.messages:
                gr.Info(escape(message), duration=6)
        except Exception as error:
            gr.Warning(escape(explain_failure(error)), duration=15)
            yield gr.skip()
        finally:
            if latest.get(request.session_hash) is visit:
                del latest[request.session_hash]

    html = gr.HTML(
        _WAITING,
        elem_id=f"panel-{panel.name}",
        elem_classes="panel",
        apply_default_css=False,
        js_on_load=_ATTACH.format(panel.name),
    )
    html.submit(
        handle,
        outputs=html,
        api_name=panel.name,
        api_visibility="private",
        show_progress="hidden",
        trigger_mode="multiple",
        concurrency_limit=None,
    ).then(None, js=_SETTLED.format(panel.name), api_visibility="private")
    return html


def _composer() -> None:
    box = gr.Textbox(
        label="Message",
        show_label=False,
        container=False,
        placeholder="Ask about courses, grades, the degree or a plan",
        max_lines=5,
        max_length=limits.MESSAGE_CHARACTERS,
        submit_btn="Send",
        elem_id="composer",
    )
    box.submit(None, box, box, js=_SAY, api_visibility="private")


def build_blocks(site: Site, page: Page) -> gr.Blocks:
    blocks = gr.Blocks(title="Cairn", analytics_enabled=False, fill_width=True)
    with blocks:
        masthead = _place(site, header.panel)
        with gr.Row(elem_id="desk", elem_classes=page.name):
            if page.chat:
                with gr.Column(elem_id="talk"):
                    _place(site, chat.panel)
                    _place(site, status.panel)
                    _composer()
            with gr.Column(elem_id="papers"), gr.Tabs() as tabs:
                for panel in page.panels:
                    with gr.Tab(panel.title, id=panel.name):
                        _place(site, panel)
        masthead.select(None, outputs=tabs, js=_OPEN_TAB, api_visibility="private")
    queue = blocks.queue(api_open=False, max_size=1000)._queue
    # Left alone, each idle queue wakes every millisecond, and after each event it summarises
    # the last 10,000 for a monitoring page that is switched off.
    queue.sleep_when_free, queue.progress_update_sleep_when_free = 0.02, 1
    queue.ANAYLTICS_CACHE_FREQUENCY, queue.ANALYTICS_MAX_EVENTS = sys.maxsize, 1
    return blocks
