package main

import (
	"net/http"
	"strconv"

	"github.com/antchfx/xmlquery"
)

var staff *xmlquery.Node

func lookUp(w http.ResponseWriter, r *http.Request) {
	xmlquery.FindOne(staff, "//person[@room='"+r.FormValue("room")+"']") // finds: xpath-injection
	room, _ := strconv.Atoi(r.FormValue("room"))
	xmlquery.FindOne(staff, "//person[@room='"+strconv.Itoa(room)+"']") // safe: xpath-injection
}
