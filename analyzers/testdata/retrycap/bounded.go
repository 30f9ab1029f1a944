package retrycap

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"example.com/fixtures/internal/pace"
	"example.com/fixtures/internal/web"
)

func CallerHasDeadline() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return untilDone(ctx, stock)
}

func CallerUnknown(ctx context.Context) error { return untilDone(ctx, stock) }

func ByClock() (err error) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(pace.Delay(3)) {
		if err = web.Load(stock); err == nil {
			break
		}
	}
	return err
}

func ByTimer() error {
	giveUp := time.After(time.Minute)
	for web.Load(stock) != nil {
		select {
		case <-giveUp:
			return errors.New("stock is down")
		case <-time.After(pace.Delay(3)):
		}
	}
	return nil
}

type allowance struct{ left int }

func (a *allowance) spend() bool {
	a.left--
	return a.left > 0
}

func InHelper() error {
	for tries := (&allowance{left: 4}); ; time.Sleep(pace.Delay(3)) {
		if err := web.Load(stock); err == nil || !tries.spend() {
			return err
		}
	}
}

func CountsDown(left int) error {
	err := web.Load(stock)
	if err == nil || left == 0 {
		return err
	}
	time.Sleep(pace.Delay(3))
	return CountsDown(left - 1)
}

type Job struct {
	URL      string
	Failures int
}

func RequeueCounted(ctx context.Context, jobs chan Job) {
	for job := range jobs {
		if web.Get(ctx, job.URL) != nil && job.Failures < 5 && pace.Wait(ctx, job.Failures) == nil {
			job.Failures++
			jobs <- job
		}
	}
}

func Redelivered(ctx context.Context, queue *sqs.Client, name *string) error {
	for {
		batch, err := queue.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{QueueUrl: name})
		if err != nil {
			return err
		}
		for _, message := range batch.Messages {
			if web.Get(ctx, *message.Body) == nil {
				queue.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: name, ReceiptHandle: message.ReceiptHandle})
			}
		}
	}
}

func Link(addr string, stop <-chan struct{}) {
	for {
		if conn, err := net.Dial("tcp", addr); err == nil {
			io.Copy(os.Stdout, conn)
			conn.Close()
		}
		select {
		case <-stop:
			return
		case <-time.After(pace.Delay(5)):
		}
	}
}
