// Tool is run by hand, so it has no crowd to spread out.
package main

import (
	"context"
	"flag"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"example.com/fixtures/internal/web"
)

func main() {
	flag.Parse()
	log.Print(export(), seed(), probe(), queues(), upstream())
}

func export() (err error) {
	for range 3 {
		if err = web.Load("https://admin.example/export"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func seed() error {
	_, err := http.Get("http://localhost:8080/seed")
	return err
}

func probe() error {
	_, err := http.Get("http://" + os.Getenv("ADDRESS") + "/healthz")
	return err
}

func queues() error {
	cfg, err := config.LoadDefaultConfig(context.Background())
	if err != nil {
		return err
	}
	client := sqs.NewFromConfig(cfg, func(o *sqs.Options) { o.BaseEndpoint = aws.String("http://127.0.0.1:4566") })
	_, err = client.ListQueues(context.Background(), &sqs.ListQueuesInput{})
	return err
}

func upstream() error {
	_, err := http.Get("https://releases.example/latest") // want `^httpdeadline: GET in upstream`
	return err
}
