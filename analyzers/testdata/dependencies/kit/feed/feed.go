// Package feed stands for a client library that makes up its own calls.
package feed

import (
	"context"
	"net/http"

	"google.golang.org/grpc"
)

// Subscribe looks the topic up before it follows it.
func Subscribe(ctx context.Context, conn *grpc.ClientConn) error {
	return conn.Invoke(ctx, "/feed.Feed/Locate", nil, nil)
}

func Publish(ctx context.Context, conn *grpc.ClientConn) error {
	return conn.Invoke(ctx, "/feed.Feed/Append", nil, nil)
}

func Topics(ctx context.Context, client *http.Client) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "https://feed.example/topics", nil)
	if err != nil {
		return nil, err
	}
	return client.Do(req)
}
