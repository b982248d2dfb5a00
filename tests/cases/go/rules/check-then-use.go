package main

import (
	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

type Wallet struct{ Balance int }

var db *gorm.DB

func pay(c *gin.Context) {
	var wallet Wallet
	db.First(&wallet)
	if wallet.Balance >= 10 {
		wallet.Balance -= 10 // finds: check-then-use
		db.Save(&wallet)
	}
}

func payInTransaction(c *gin.Context) {
	var wallet Wallet
	tx := db.Begin()
	defer tx.Commit()
	tx.First(&wallet)
	if wallet.Balance >= 10 {
		wallet.Balance -= 10 // safe: check-then-use
		tx.Save(&wallet)
	}
}
