import json

import pytest

from vulnagent.core.source import SourceFile
from vulnagent.languages.python.openapi import Operation, operations

DOCUMENT = """
openapi: 3.0.3
security: [{key: []}]
paths:
  /books/{id}:
    x-openapi-router-controller: shop.books
    parameters: [{name: id, in: path}]
    get: &public {operationId: show, security: []}
    put: {operationId: change, security: [{key: []}, {}]}
    delete: {operationId: remove, x-swagger-router-controller: shop.admin}
  /about:
    get: {<<: *public, operationId: shop.about}
    post: {summary: no handler}
"""


def read(text, path="api.yaml"):
    return operations(SourceFile(path, text.encode()))


def test_handlers_and_their_security():
    assert read(DOCUMENT) == [
        Operation("shop.books.show", "/books/{id}", "GET", secured=False),
        Operation("shop.books.change", "/books/{id}", "PUT", secured=False),
        Operation("shop.admin.remove", "/books/{id}", "DELETE", secured=True),
        Operation("shop.about", "/about", "GET", secured=False),
    ]


def test_swagger_as_json():
    document = {"swagger": "2.0", "paths": {"/": {"post": {"operationId": "a.b", "security": [{"key": []}]}}}}
    assert read(json.dumps(document, indent="\t"), "api.json") == [Operation("a.b", "/", "POST", secured=True)]


@pytest.mark.parametrize(
    "text",
    [
        "operationId",
        "operationId: [",
        "operationId: 2024-13-45",
        "operationId: !!bool maybe",
        "operationId: !!timestamp soon",
        "operationId: !!python/name:os.getcwd",
        pytest.param("operationId: " + "{a: " * 600, id="deep"),
        "paths: {/: {get: {operationId: not_openapi}}}",
        "openapi: 3\npaths: [operationId]",
        "openapi: 3\npaths: {/: {get: {operationId: [a]}}, /b: 1, 2: {get: {operationId: a}}}",
    ],
)
def test_anything_else_has_no_operations(text):
    assert read(text) == []


def test_aliases_are_not_expanded():
    doubling = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
    assert read(f"a0: &a0 [x]\n{doubling}{DOCUMENT}") == read(DOCUMENT)


def test_merge_keys_cannot_exhaust_memory():
    wide = ", ".join(f"k{n}: 1" for n in range(1100))
    copies = "{<<: *wide}, " * 1100
    assert read(f"wide: &wide {{{wide}}}\ncopies: [{copies}]\n{DOCUMENT}") == []
