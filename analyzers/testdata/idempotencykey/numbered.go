package idempotencykey

import (
	"context"
	"net/http"
	"strconv"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func NumberedKey(ctx context.Context, order string) {
	for attempt := range 5 {
		key := map[string]string{"Idempotency-Key": order + "-" + strconv.Itoa(attempt)}
		if web.Send(ctx, http.MethodPost, "https://shop.example/orders", nil, key) == nil || pace.Wait(ctx, attempt) != nil { // want `^idempotencykey: .* number of the attempt`
			return
		}
	}
}
