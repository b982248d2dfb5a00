package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"io"
	"net/http"
	"os"
	texts "text/template"

	"github.com/microcosm-cc/bluemonday"
)

var page = template.Must(template.New("page").Parse("<p>{{.}}</p>"))
var plain = texts.Must(texts.New("page").Parse("<p>{{.}}</p>"))

func hello(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	fmt.Fprintf(w, "<p>Hello %s</p>", name)                      // finds: xss
	fmt.Fprintf(w, "<p>Hello %s</p>", html.EscapeString(name))   // safe: xss
	w.Write([]byte("<p>" + name + "</p>"))                       // finds: xss
	io.WriteString(w, "<p>"+name+"</p>")                         // finds: xss
	fmt.Fprintf(os.Stdout, "<p>Hello %s</p>", name)              // safe: xss
	http.Error(w, "nobody is called "+name, http.StatusNotFound) // safe: xss
	json.NewEncoder(w).Encode(name)                              // safe: xss
}

func inScript(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "<script>show(%s)</script>", html.EscapeString(r.FormValue("n"))) // finds: xss
}

func asText(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain")
	fmt.Fprintln(w, r.FormValue("name")) // safe: xss
}

func rendered(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	plain.Execute(w, name)                                                // finds: xss
	page.Execute(w, name)                                                 // safe: xss
	page.Execute(w, template.HTML(name))                                  // finds: xss
	page.Execute(w, template.HTML(bluemonday.UGCPolicy().Sanitize(name))) // safe: xss
}

var db *sql.DB

func comment(w http.ResponseWriter, r *http.Request) {
	db.Exec("INSERT INTO comments (body) VALUES (?)", r.FormValue("body"))
}

func comments(w http.ResponseWriter, r *http.Request) {
	rows, _ := db.Query("SELECT votes, body FROM comments")
	defer rows.Close()
	for rows.Next() {
		var votes int
		var body string
		rows.Scan(&votes, &body)
		fmt.Fprintf(w, "<p>%v</p>", body)  // finds: xss
		fmt.Fprintf(w, "<p>%v</p>", votes) // safe: xss
	}
}
