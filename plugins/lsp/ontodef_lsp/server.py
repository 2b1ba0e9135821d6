"""The protocol's messages, each handed to the session of the file that it is about."""

import asyncio
from collections.abc import Generator
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from ontodef_lsp import offers, parents
from ontodef_lsp.hover import describe_at
from ontodef_lsp.positions import point_of, range_in
from ontodef_lsp.session import Session
from ontodef_lsp.slots import Slot, slot_at_cursor, slot_in_stanza
from ontodef_lsp.workers import Options


class _Protocol(LanguageServerProtocol):
    """Leaves out pygls's copy of each text, which it would rebuild at every keystroke."""

    @lsp_method(types.TEXT_DOCUMENT_DID_OPEN)
    def lsp_text_document__did_open(self, params: types.DidOpenTextDocumentParams) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_OPEN], (params,), None

    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Generator[Any, Any, None]:
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class OboServer(LanguageServer):
    def __init__(self, options: Options) -> None:
        super().__init__("ontodef", version("ontodef"), protocol_cls=_Protocol)
        self.options = options
        self.sessions: dict[str, Session] = {}


def did_open(ls: OboServer, params: types.DidOpenTextDocumentParams) -> None:
    if old := ls.sessions.get(params.text_document.uri):
        old.close()
    ls.sessions[params.text_document.uri] = Session(ls, params.text_document, ls.options)


def did_change(ls: OboServer, params: types.DidChangeTextDocumentParams) -> None:
    if session := ls.sessions.get(params.text_document.uri):
        session.change(params)


def did_save(ls: OboServer, params: types.DidSaveTextDocumentParams) -> None:
    if session := ls.sessions.get(params.text_document.uri):
        session.save()


def did_close(ls: OboServer, params: types.DidCloseTextDocumentParams) -> None:
    if session := ls.sessions.pop(params.text_document.uri, None):
        session.close()


async def shutdown(ls: OboServer, _: None) -> None:
    await asyncio.gather(*(session.close() for session in ls.sessions.values()))


async def inline_completion(ls: OboServer, params: types.InlineCompletionParams) -> list[types.InlineCompletionItem]:
    if not (session := ls.sessions.get(params.text_document.uri)):
        return []
    slot, column = await session.reader.run(_slot_at, session, params.position)
    return offers.ghost_texts(session.codec, slot, column, await session.suggestions(slot)) if slot else []


async def completion(ls: OboServer, params: types.CompletionParams) -> types.CompletionList | None:
    if not (session := ls.sessions.get(params.text_document.uri)):
        return None
    classes, (slot, column) = await session.reader.run(
        lambda: (_classes_at(session, params.position), _slot_at(session, params.position))
    )
    if classes is not None:
        return types.CompletionList(is_incomplete=True, items=classes)
    # A space triggers completion for the sake of labels, and must not open a menu in the middle of a definition.
    if slot is None or slot.lead or (params.context and params.context.trigger_character):
        return None
    snippets = _takes_snippets(ls.client_capabilities)
    items = offers.definition_completions(session.codec, slot, column, await session.suggestions(slot), snippets)
    return types.CompletionList(is_incomplete=False, items=items)


async def code_action(ls: OboServer, params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, kinds = params.text_document.uri, params.context.only
    if not (session := ls.sessions.get(uri)) or (kinds and types.CodeActionKind.QuickFix not in kinds):
        return []
    slot = await session.reader.run(lambda: slot_in_stanza(session.document, params.range.start.line))
    return offers.code_actions(session.codec, slot, uri, await session.suggestions(slot)) if slot else []


async def hover(ls: OboServer, params: types.HoverParams) -> types.Hover | None:
    session = ls.sessions.get(params.text_document.uri)
    return await session.reader.run(_hover_at, session, params.position) if session else None


def _takes_snippets(client: types.ClientCapabilities) -> bool:
    completion = client.text_document and client.text_document.completion
    return bool(completion and completion.completion_item and completion.completion_item.snippet_support)


def _slot_at(session: Session, position: types.Position) -> tuple[Slot | None, int]:
    cursor = point_of(session.codec, session.document.buffer, position)
    return slot_at_cursor(session.document, cursor), cursor[1]


def _classes_at(session: Session, position: types.Position) -> list[types.CompletionItem] | None:
    document = session.document
    line, column = point_of(session.codec, document.buffer, position)
    text, block = document.buffer.line(line), document.buffer.block_at(line)
    found = parents.typed_label(document, text[:column])
    if found is None or block.kind != "Term":
        return None
    start, as_parent = found
    terms = parents.choices(document.graph, text[start:column], document.iri_of(block), as_parent)
    end = column if parents.is_next_line(text[column:]) else len(text)
    span = range_in(session.codec, line, text, start, end)
    return offers.class_completions(terms, text[start:column], text[column:end], span)


def _hover_at(session: Session, position: types.Position) -> types.Hover | None:
    line, column = point_of(session.codec, session.document.buffer, position)
    text = session.document.buffer.line(line)
    if not (found := describe_at(session.document, text, column)):
        return None
    description, start, end = found
    contents = types.MarkupContent(types.MarkupKind.PlainText, description)
    return types.Hover(contents, range_in(session.codec, line, text, start, end))


def create_server(options: Options) -> OboServer:
    server = OboServer(options)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(did_open)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(did_change)
    server.feature(types.TEXT_DOCUMENT_DID_SAVE)(did_save)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(did_close)
    server.feature(types.SHUTDOWN)(shutdown)
    server.feature(types.TEXT_DOCUMENT_INLINE_COMPLETION, types.InlineCompletionOptions())(inline_completion)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=[" "]))(completion)
    actions = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, actions)(code_action)
    server.feature(types.TEXT_DOCUMENT_HOVER)(hover)
    return server
