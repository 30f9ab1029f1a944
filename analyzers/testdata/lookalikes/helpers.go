package lookalikes

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func fetchRates(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Get(ctx, url)
}

// The refresh tells its caller nothing, so it is not done for that caller.
func refreshRates() {
	if err := fetchRates("https://rates.example/all"); err != nil {
		log.Print(err)
	}
}

func Convert(ctx context.Context) error {
	refreshRates()
	return web.Get(ctx, "https://shop.example/prices")
}

// A constructor's context lasts as long as the service.
func NewExchange(ctx context.Context) error { return fetchRates("https://rates.example/all") }

// Only Background ever reaches a panel, so there is no deadline to lose.
type panel interface{ update(context.Context) error }

type ratesPanel struct{}

func (ratesPanel) update(context.Context) error { return fetchRates("https://rates.example/today") }

func UpdatePanels(panels []panel) {
	for _, p := range panels {
		p.update(context.Background())
	}
}

// Another package's API without contexts is that package's design.
func Quote(context.Context) error { return web.Load("https://shop.example/quote") }

// The request is one that this package sends, and nobody gives it a context.
func sendWithLimit(req *http.Request) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return web.Do(http.DefaultClient, req.WithContext(ctx))
}

func Stock() error {
	req, _ := http.NewRequest(http.MethodGet, "https://shop.example/stock", nil)
	return sendWithLimit(req)
}

func Announce(ctx context.Context) error {
	broadcast()
	return ctx.Err()
}

// Each attempt has a context of its own, so the caller's is none of this retry's business.
func broadcast() {
	for attempt := range 5 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		err := web.Get(ctx, "https://fleet.example/state")
		if cancel(); err == nil {
			return
		}
		time.Sleep(pace.Delay(attempt))
	}
}

// A migration at start-up has no deadline to lose.
func OpenStore(_ context.Context, db *sql.DB) error { return createTables(db) }

func createTables(db *sql.DB) error {
	_, err := db.ExecContext(context.Background(), "CREATE TABLE seats (id int)")
	return err
}
