package main

import (
	"html/template"
	"net/http"
)

func greet(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	template.New("greeting").Parse("<p>Hello " + name + "</p>")     // finds: template-injection
	page, _ := template.New("greeting").Parse("<p>Hello {{.}}</p>") // safe: template-injection
	page.Execute(w, name)
}
