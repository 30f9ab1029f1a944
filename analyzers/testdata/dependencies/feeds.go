package dependencies

import (
	"context"
	"net/http"

	"google.golang.org/grpc"

	"example.com/kit/feed"
)

// A timeout would end the subscription.
func Follow(conn *grpc.ClientConn) error { return feed.Subscribe(context.Background(), conn) }

func Announce(conn *grpc.ClientConn) error {
	return feed.Publish(context.Background(), conn) // want `^grpcdeadline: `
}

// The message names the function that the user knows.
func List() (*http.Response, error) {
	return feed.Topics(context.Background(), http.DefaultClient) // want `^httpdeadline: Topics in List `
}
