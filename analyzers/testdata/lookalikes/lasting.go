package lookalikes

import (
	"bufio"
	"context"
	"encoding/json"
	"log"
	"net/http"

	"google.golang.org/grpc"

	"example.com/fixtures/lookalikes/jobspb"
)

// A body that is read line by line may be meant to stay open.
func printLines() error {
	resp, err := http.Get("https://shop.example/log")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	lines := bufio.NewScanner(resp.Body)
	for lines.Scan() {
		log.Print(lines.Text())
	}
	return lines.Err()
}

func decodeWhole(into any) error {
	resp, err := http.Get("https://shop.example/log") // want `^httpdeadline: `
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

// Wait answers only when the job has ended, however long that takes.
func jobResult(conn *grpc.ClientConn) (*jobspb.Job, error) {
	return jobspb.NewJobsClient(conn).Wait(context.Background(), &jobspb.Job{ID: "7"})
}

func jobState(conn *grpc.ClientConn) (*jobspb.Job, error) {
	return jobspb.NewJobsClient(conn).Inspect(context.Background(), &jobspb.Job{ID: "7"}) // want `^grpcdeadline: `
}
