"""`cairn accounts`."""

from typing import Annotated

import typer

from ui.cli.terminal import say

app = typer.Typer()
accounts = typer.Typer(no_args_is_help=True)
app.add_typer(accounts, name="accounts", help="Manage who may sign in, and API tokens.")

PORT = 7860

Username = Annotated[str, typer.Argument(help="The account's username.")]
Port = Annotated[int, typer.Option(help="The server's port, for the link.")]


@accounts.command()
def add(
    username: Username,
    role: Annotated[str, typer.Option(help="student, advisor, admin, or operator (API only).")],
    person: Annotated[str, typer.Option("--id", help="The student's or advisor's id.")] = "",
    campus_id: Annotated[str | None, typer.Option(help="Sign in by the campus as this.")] = None,
    port: Port = PORT,
) -> None:
    """Add an account, and print the one-time link with which its owner sets a password."""
    from tools.access import OPERATOR
    from tools.accounts.directory import add_account
    from tools.service import Cairn

    account = add_account(Cairn(), OPERATOR, username, role, person, campus_id)
    if role == "operator" or campus_id:
        say(f"Added {account.username}.")
    else:
        link(username, port)


@accounts.command()
def link(username: Username, port: Port = PORT) -> None:
    """Print a one-time link for setting a new password."""
    from tools.access import OPERATOR
    from tools.accounts.directory import invite
    from tools.service import Cairn
    from ui.api.settings import ServerSettings

    secret = invite(Cairn(), OPERATOR, username)
    say(ServerSettings().address(f"/welcome/{secret}", f"http://127.0.0.1:{port}"))


@accounts.command()
def token(
    username: Username,
    revoke: Annotated[bool, typer.Option("--revoke", help="End all its tokens instead.")] = False,
) -> None:
    """Print a new API token, which may do what the account may."""
    from tools.access import OPERATOR
    from tools.accounts.directory import find_account, issue_token, revoke_tokens
    from tools.service import Cairn

    cairn = Cairn()
    account = find_account(cairn, OPERATOR, username)
    if revoke:
        revoke_tokens(cairn, account)
    else:
        say(issue_token(cairn, account))


@accounts.command("list")
def list_() -> None:
    """List the accounts."""
    from tools.access import OPERATOR
    from tools.accounts.directory import list_accounts
    from tools.service import Cairn

    for account in list_accounts(Cairn(), OPERATOR):
        say(f"{account.username}\t{account.caller.role}\t{account.caller.id}")


@accounts.command()
def remove(username: Username) -> None:
    """Remove an account with its sign-ins and tokens. A student's record stays."""
    from tools.access import OPERATOR
    from tools.accounts.directory import remove_account
    from tools.service import Cairn

    remove_account(Cairn(), OPERATOR, username)
