"""Java, and JSP pages."""

PAGES = (".jsp", ".jspf")
SUFFIXES = (".java", *PAGES)
