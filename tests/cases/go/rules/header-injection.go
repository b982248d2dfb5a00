package main

import (
	"net/http"
	"net/smtp"
)

func contact(w http.ResponseWriter, r *http.Request) {
	subject, to := r.FormValue("subject"), []string{"desk@example.org"}
	smtp.SendMail("localhost:25", nil, to[0], to, []byte("Subject: "+subject+"\r\n\r\nHello")) // finds: header-injection
	smtp.SendMail("localhost:25", nil, to[0], to, []byte("Subject: Hello\r\n\r\n"+subject))    // safe: header-injection
	w.Header().Set("X-Subject", subject)                                                       // safe: header-injection
}
