package main

import (
	"net/http"

	"github.com/go-ldap/ldap/v3"
)

func lookUp(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	ldap.NewSearchRequest("dc=example", 2, 0, 0, 0, false, "(uid="+name+")", nil, nil)                    // finds: ldap-injection
	ldap.NewSearchRequest("dc=example", 2, 0, 0, 0, false, "(uid="+ldap.EscapeFilter(name)+")", nil, nil) // safe: ldap-injection
}
