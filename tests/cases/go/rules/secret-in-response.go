package main

import (
	"net/http"
	"os"

	"github.com/gin-gonic/gin"
)

func settings(c *gin.Context) {
	c.JSON(http.StatusOK, gin.H{"key": os.Getenv("PAYMENT_SECRET")})    // finds: secret-in-response
	c.JSON(http.StatusOK, gin.H{"region": os.Getenv("PAYMENT_REGION")}) // safe: secret-in-response
}
