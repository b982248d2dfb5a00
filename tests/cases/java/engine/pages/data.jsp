<%@ page contentType="application/json" %>
{"title": "${param.title}"} <%-- // safe: xss --%>
