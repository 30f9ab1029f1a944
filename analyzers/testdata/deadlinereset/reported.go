package deadlinereset

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/labstack/echo/v4"
	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc"

	"example.com/fixtures/internal/ledgerpb"
	"example.com/fixtures/internal/oldpb"
	"example.com/fixtures/internal/web"
)

const catalog = "https://catalog.example.com/items"

func OwnTimeout(ctx context.Context) error {
	limited, cancel := context.WithTimeout(context.Background(), time.Second) // want `^deadlinereset: `
	defer cancel()
	return web.Get(limited, catalog)
}

func OwnDeadline(ctx context.Context, db *sql.DB, until time.Time) error {
	limited, cancel := context.WithDeadline(context.TODO(), until) // want `^deadlinereset: `
	defer cancel()
	return db.PingContext(limited)
}

// ManyCalls has one mistake, however many calls it reaches, and no missing deadline besides.
func ManyCalls(ctx context.Context, ledger ledgerpb.LedgerClient) error {
	fresh := context.Background() // want `^deadlinereset: `
	if _, err := ledger.Balance(fresh, &ledgerpb.BalanceRequest{Account: "a"}); err != nil {
		return err
	}
	return web.Via(fresh, http.DefaultClient, catalog)
}

func RequestWithoutContext(ctx context.Context) error {
	req, err := http.NewRequest(http.MethodGet, catalog, nil) // want `^deadlinereset: `
	if err != nil {
		return err
	}
	return web.Do(web.Client, req)
}

func ServeItems(w http.ResponseWriter, r *http.Request) {
	if err := web.Get(context.Background(), catalog); err != nil { // want `^deadlinereset: `
		http.Error(w, err.Error(), http.StatusBadGateway)
	}
}

func ServeWithGin(c *gin.Context) {
	c.JSON(http.StatusOK, web.Get(context.Background(), catalog)) // want `^deadlinereset: `
}

func ServeWithEcho(c echo.Context) error {
	return web.Get(context.TODO(), catalog) // want `^deadlinereset: `
}

func ServeStream(in *ledgerpb.BalanceRequest, stream grpc.ServerStreamingServer[ledgerpb.Reply]) error {
	return web.Get(context.Background(), catalog) // want `^deadlinereset: `
}

func ServeOldStream(in *oldpb.Item, stream oldpb.Stock_MovesServer) error {
	return web.Get(context.Background(), catalog) // want `^deadlinereset: `
}

type Signer struct{ Next http.RoundTripper }

func (s Signer) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := web.Get(context.Background(), "https://keys.example.com/current"); err != nil { // want `^deadlinereset: `
		return nil, err
	}
	return s.Next.RoundTrip(req)
}

func ThroughHelper(ctx context.Context, cache *redis.Client, id string) (string, error) {
	return cachedName(cache, id)
}

func cachedName(cache *redis.Client, id string) (string, error) {
	return cache.Get(context.Background(), "name:"+id).Result() // want `^deadlinereset: `
}

func Joined(ctx context.Context, urls []string) error {
	var group errgroup.Group
	for _, url := range urls {
		group.Go(func() error { return web.Get(context.Background(), url) }) // want `^deadlinereset: `
	}
	return group.Wait()
}

func JoinedByWaitGroup(ctx context.Context) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		log.Print(web.Get(context.Background(), catalog)) // want `^deadlinereset: `
	}()
	wg.Wait()
}

type Shop struct{ base context.Context }

func NewShop() *Shop { return &Shop{base: context.Background()} }

func (s *Shop) Items(ctx context.Context) error {
	return web.Get(s.base, catalog) // want `^deadlinereset: .*start-up`
}
