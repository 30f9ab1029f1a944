package stacks

import (
	"context"
	"time"

	"github.com/aws/aws-sdk-go/aws"              //nolint:staticcheck // Still in wide use.
	"github.com/aws/aws-sdk-go/aws/client"       //nolint:staticcheck // Likewise.
	"github.com/aws/aws-sdk-go/aws/credentials"  //nolint:staticcheck // Likewise.
	"github.com/aws/aws-sdk-go/aws/session"      //nolint:staticcheck // Likewise.
	"github.com/aws/aws-sdk-go/service/dynamodb" //nolint:staticcheck // Likewise.
	"github.com/aws/aws-sdk-go/service/sqs"      //nolint:staticcheck // Likewise.
)

// awsV1Session reads no shared file: its credentials are made up and its endpoint is addr.
func awsV1Session(addr string) *session.Session {
	return session.Must(session.NewSessionWithOptions(session.Options{
		SharedConfigFiles: []string{},
		Config: aws.Config{
			Region: new("us-east-1"), Endpoint: new("http://" + addr),
			Credentials: credentials.NewStaticCredentials("test", "test", ""), SleepDelay: func(time.Duration) {},
		},
	}))
}

func listQueues(ctx context.Context, addr string, config *aws.Config) error {
	_, err := sqs.New(awsV1Session(addr), config).ListQueuesWithContext(ctx, &sqs.ListQueuesInput{})
	return err
}

// AWSV1Default keeps the SDK's count.
func AWSV1Default(ctx context.Context, addr string) error {
	return listQueues(ctx, addr, &aws.Config{})
}

// AWSV1MaxRetries sets a number of retries.
func AWSV1MaxRetries(ctx context.Context, addr string) error {
	return listQueues(ctx, addr, aws.NewConfig().WithMaxRetries(1))
}

// AWSV1Off sets no retries.
func AWSV1Off(ctx context.Context, addr string) error {
	return listQueues(ctx, addr, &aws.Config{MaxRetries: new(0)})
}

// AWSV1NoOp replaces the retryer.
func AWSV1NoOp(ctx context.Context, addr string) error {
	return listQueues(ctx, addr, &aws.Config{Retryer: client.NoOpRetryer{}})
}

// DynamoDBV1Default keeps the count of a service that has its own. Only a call with no context skips its waits.
func DynamoDBV1Default(_ context.Context, addr string) error {
	_, err := dynamodb.New(awsV1Session(addr)).ListTables(&dynamodb.ListTablesInput{})
	return err
}
