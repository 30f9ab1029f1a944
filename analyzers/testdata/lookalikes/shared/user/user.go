// Package user only calls a helper, and is not told of the helper's mistakes.
package user

import (
	"time"

	"example.com/fixtures/internal/web"
	"example.com/fixtures/lookalikes/shared"
)

func Prices(wait time.Duration) error {
	return shared.Do(wait, func() error { return shared.Check(web.Client.Get("https://shop.example/prices")) })
}
