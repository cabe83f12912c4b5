"""Exports and sheets to print. Each is made for the one asking, and none is kept on disk."""

import io
import json
from datetime import UTC, datetime

import polars as pl
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from data.spreadsheet import write_csv
from tools.personal_data import export_student
from ui.web.panels.caseload import brief_sheet
from ui.web.visit import Site, Visit


def _attachment(content: bytes, name: str, kind: str) -> Response:
    disposition = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=disposition)


def _sheet(visit: Visit, title: str, body: str) -> Response:
    page = visit.render("sheet", title=title, body=Markup(body), now=datetime.now(UTC))
    return HTMLResponse(page)


def download_routes(site: Site) -> APIRouter:
    router = APIRouter()

    def visit_of(request: Request) -> Visit:
        if request.state.account is None:
            raise HTTPException(401, "Sign in first.")
        return Visit.of(site, request)

    @router.get("/download/my-data.json")
    def my_data(request: Request) -> Response:
        visit = visit_of(request)
        rows = export_student(site.cairn, visit.caller, visit.student or "")
        content = json.dumps(rows, indent=1, ensure_ascii=False).encode()
        return _attachment(content, "my-data.json", "application/json")

    @router.get("/download/plan.csv")
    def plan_table(request: Request) -> Response:
        rows = [
            (term.term, each.course, each.title, each.credits, "; ".join(each.counts_for))
            for term in visit_of(request).call("show_plan").terms
            for each in term.courses
        ]
        columns, table = ["term", "course", "title", "credits", "counts_for"], io.BytesIO()
        write_csv(pl.DataFrame(rows, schema=columns, orient="row"), table)
        return _attachment(table.getvalue(), "plan.csv", "text/csv")

    @router.get("/print/plan")
    def plan(request: Request) -> Response:
        visit = visit_of(request)
        saved, record = visit.call("show_plan"), visit.record
        body = visit.render("plan_sheet", plan=saved)
        return _sheet(visit, f"Plan for {record.name or record.id}", body)

    @router.get("/print/brief")
    def brief(request: Request) -> Response:
        visit = visit_of(request)
        return _sheet(visit, "Advising brief", brief_sheet(visit))

    return router
