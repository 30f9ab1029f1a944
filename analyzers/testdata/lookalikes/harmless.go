package lookalikes

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/oauth2"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func BriefPauses(ctx context.Context) (err error) {
	for range 3 {
		if err = web.Get(ctx, "https://shop.example/prices"); err == nil || ctx.Err() != nil {
			break
		}
		time.Sleep(min(pace.Delay(3), 150*time.Millisecond))
	}
	return err
}

func RecordsVisits(ctx context.Context, db *sql.DB, visits int) {
	for attempt := range 5 {
		if _, err := db.ExecContext(ctx, "UPDATE pages SET visits = $1", visits); err == nil {
			return
		}
		time.Sleep(time.Second << attempt)
	}
	log.Print("the visits are lost")
}

func countClick(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	return tx.Commit()
}

func CountsClicks(ctx context.Context, clicks *redis.Client, db *sql.DB, acknowledge func(context.Context, string)) {
	for {
		select {
		case <-ctx.Done():
			return
		default:
		}
		streams, err := clicks.XReadGroup(ctx, &redis.XReadGroupArgs{Streams: []string{"clicks", ">"}}).Result()
		if err != nil {
			_ = pace.Wait(ctx, 3)
			continue
		}
		for _, stream := range streams {
			if err := countClick(ctx, db); err != nil {
				continue
			}
			acknowledge(ctx, stream.Stream)
		}
	}
}

type lazyTokens struct{}

func (lazyTokens) Token() (*oauth2.Token, error) {
	return &oauth2.Token{}, web.Get(context.Background(), "https://login.example/token")
}

func SignsRequest(r *http.Request) error {
	var source oauth2.TokenSource = lazyTokens{}
	token, err := source.Token()
	if err == nil {
		token.SetAuthHeader(r)
	}
	return err
}

// LooksUpOutcome has to answer even when the caller's time has ended.
func LooksUpOutcome(ctx context.Context) error {
	own, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	return web.Get(own, "https://shop.example/orders/7")
}
