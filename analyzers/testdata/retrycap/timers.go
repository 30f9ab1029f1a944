package retrycap

import (
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

// The limit starts anew in each pass, so the pause always wins.
func RenewedLimit() bool {
	for web.Load("https://stock.example") != nil { // want `^retrycap: `
		select {
		case <-time.After(time.Minute):
			return false
		case <-time.After(pace.Delay(3)):
		}
	}
	return true
}
