import pytest

SERVLET = """package web;
%s
public class Page extends javax.servlet.http.HttpServlet {
    void doGet(javax.servlet.http.HttpServletRequest request) { %s(request.getParameter("name")); }
}
"""
DISK = "package files;\npublic class Disk { public static void read(String name) { new java.io.FileReader(name); } }\n"


@pytest.mark.parametrize(
    ("imported", "called"),
    [
        ("import files.Disk;", "Disk.read"),
        ("import files.*;", "Disk.read"),
        ("import static files.Disk.read;", "read"),
        ("import static files.Disk.*;", "read"),
        ("", "files.Disk.read"),
    ],
)
def test_a_class_is_found_by_its_package_in_any_folder(scan, imported, called):
    report = scan({"Page.java": SERVLET % (imported, called), "elsewhere/Disk.java": DISK})

    assert [finding.path for finding in report.findings] == ["elsewhere/Disk.java"]


def test_of_two_classes_with_one_name_the_nearest_is_meant(scan):
    report = scan({"b/Page.java": SERVLET % ("", "files.Disk.read"), "a/Disk.java": DISK, "b/Disk.java": DISK})

    assert [finding.path for finding in report.findings] == ["b/Disk.java"]


def test_a_broken_method_leaves_the_others_analysed(scan):
    broken = DISK.replace("{ public", "{ void other() { int = ; } public")

    report = scan({"Page.java": SERVLET % ("", "files.Disk.read"), "Disk.java": broken})

    assert [finding.rule for finding in report.findings] == ["path-traversal"]
    assert "Disk.java:2: syntax error" in report.warnings[0]


@pytest.mark.parametrize(
    "ending", ["<%", "<%= x", "<%--", "<c:out value='", "${", "<% } %>", "<%@ page import='.,*' %>"]
)
def test_a_page_is_analysed_up_to_what_is_broken(scan, ending):
    report = scan({"page.jsp": f"<p>é ${{param.name}}</p>\n{ending}"})

    assert report.complete
    assert [(finding.rule, finding.location.column) for finding in report.findings] == [("xss", 6)]
