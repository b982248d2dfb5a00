import pytest

from vulnagent.languages.templates.markup import Place, Position

PAGES = {
    Place.ORDINARY: [
        "<p>1 < 2 ",
        "<a title='a > b ",
        '<a href=x data-on="',
        "<a onclick='go()'>",
        "<!-- <script> --> ",
        "<script>let a = 'it\\'s ",
        '<script>let url = "http://',
        "<script>let a = 1;</SCRIPT>",
        '<script type="application/ld+json">',
    ],
    Place.SCRIPT: [
        "<SCRIPT type=module>let a = ",
        "<script>let a = '', b = ",
        "<script>// it's\n/* \" */ let a = ",
        "<script>let quote = /'/;\nlet a = ",
        "<script>let a = `",
    ],
    Place.HANDLER: ["<a onClick = \"go('", "<a onclick="],
    Place.UNQUOTED: ["<a href=", "<a href=/books/", '<input type="text" '],
}


@pytest.mark.parametrize(("place", "page"), [(place, page) for place in PAGES for page in PAGES[place]])
def test_the_place_at_the_end_of_some_text(place, page):
    assert Position().after(page).place is place
