package main

import (
	"database/sql"
	"os"

	"github.com/golang-jwt/jwt/v5"
	"github.com/gorilla/sessions"
)

const databasePassword = "tr0ub4dor-3" // finds: hardcoded-credential
const passwordField = "password"       // safe: hardcoded-credential

var signing = []byte("correct horse battery")

func sign(token *jwt.Token) {
	token.SignedString(signing)                      // finds: hardcoded-credential
	token.SignedString([]byte(os.Getenv("SIGNING"))) // safe: hardcoded-credential
}

func connect() {
	sql.Open("mysql", "shop:s3cr3t-w0rd@tcp(db:3306)/shop")                  // finds: hardcoded-credential
	sql.Open("postgres", "host=db user=shop password=an0ther-one")           // finds: hardcoded-credential
	sql.Open("mysql", "shop:"+os.Getenv("DB_PASSWORD")+"@tcp(db:3306)/shop") // safe: hardcoded-credential
}

var store = sessions.NewCookieStore([]byte("keyboard cat")) // finds: hardcoded-credential

type account struct{ Name, Password string }

var builtIn = account{Name: "admin", Password: "hunter22"}           // finds: hardcoded-credential
var configured = account{Name: "admin", Password: os.Getenv("WORD")} // safe: hardcoded-credential

const templatePassword = "settings/password" // safe: hardcoded-credential

const accessLogVarKey = "access_log_names" // safe: hardcoded-credential
