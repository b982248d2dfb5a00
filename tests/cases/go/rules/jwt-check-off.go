package main

import (
	"github.com/golang-jwt/jwt/v5"
)

func claims(raw string, key []byte) {
	jwt.NewParser().ParseUnverified(raw, jwt.MapClaims{})             // finds: jwt-check-off
	jwt.Parse(raw, func(*jwt.Token) (any, error) { return key, nil }) // safe: jwt-check-off
	jwt.New(jwt.SigningMethodNone)                                    // finds: jwt-check-off
	jwt.New(jwt.SigningMethodHS256)                                   // safe: jwt-check-off
}
