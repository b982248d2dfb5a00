<%@ page import="java.sql.*, org.owasp.encoder.Encode" contentType="text/html" %>
<%@ taglib prefix="c" uri="http://java.sun.com/jsp/jstl/core" %>
<%!
    String bold(String text) { return "<b>" + text + "</b>"; }
%>
<% String title = request.getParameter("title"); // may be null %>
<h1><%= bold(title) %></h1> <%-- // finds: xss --%>
<h2><%= Encode.forHtml(title) %></h2> <%-- // safe: xss --%>
<%-- <%= title %> // safe: xss --%>
<c:out value="<%= title %>"/> <%-- // safe: xss --%>
<% if (title.matches("\\w+")) { %>
    <p><%= title %></p> <%-- // safe: xss --%>
<% } else {
    Statement statement = DriverManager.getConnection("jdbc:h2:mem:").createStatement();
    statement.execute("select * from books where title = '" + title + "'"); // finds: sql-injection
} %>
<p>${param.title}</p> <%-- // finds: xss --%>
<p>${header['User-Agent']}</p> <%-- // finds: xss --%>
<p>${fn:escapeXml(param.title)} <c:out value="${param.title}"/></p> <%-- // safe: xss --%>
<c:out value="${param.title}" escapeXml="false"/> <%-- // finds: xss --%>
<a href="${pageContext.request.contextPath}/">${shop}</a> <%-- // safe: xss --%>
<c:forEach var="book" items="${books}">
    ${book.title} <%-- // finds: xss --%>
    ${book.shelf} <%-- // safe: xss --%>
</c:forEach>
<p>${greeting}</p> <%-- // finds: xss --%>
