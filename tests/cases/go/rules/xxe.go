package main

import (
	"encoding/xml"
	"net/http"

	"github.com/lestrrat-go/libxml2/parser"
)

func upload(w http.ResponseWriter, r *http.Request) {
	parser.New(parser.XMLParseNoEnt).ParseReader(r.Body)    // finds: xxe
	parser.New(parser.XMLParseNoBlanks).ParseReader(r.Body) // safe: xxe
	var order any
	xml.NewDecoder(r.Body).Decode(&order) // safe: xxe
}
