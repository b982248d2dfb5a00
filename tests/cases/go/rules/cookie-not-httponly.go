package main

import (
	"github.com/gin-gonic/gin"
)

func login(c *gin.Context, id string) {
	c.SetCookie("session", id, 3600, "/", "", true, false) // finds: cookie-not-httponly
	c.SetCookie("session", id, 3600, "/", "", true, true)  // safe: cookie-not-httponly
}
