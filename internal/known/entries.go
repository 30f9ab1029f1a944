package known

import "strings"

// The types of the parameters that mark an entry point, without pointer and major version.
var (
	// HandlerContexts are given to an HTTP handler.
	HandlerContexts = set(Gin+".Context", "github.com/labstack/echo.Context", "github.com/gofiber/fiber.Ctx",
		"github.com/valyala/fasthttp.RequestCtx")
	// Messages are given to a queue's consumer.
	Messages = set(
		"cloud.google.com/go/pubsub.Message", "cloud.google.com/go/internal/pubsub.Message",
		"github.com/IBM/sarama.ConsumerGroupClaim", "github.com/Shopify/sarama.ConsumerGroupClaim",
		"github.com/ThreeDotsLabs/watermill/message.Message", "github.com/aws/aws-lambda-go/events.SQSEvent",
		"github.com/aws/aws-sdk-go-v2/service/sqs/types.Message", "github.com/aws/aws-sdk-go/service/sqs.Message",
		"github.com/hibiken/asynq.Task", "github.com/nats-io/nats.go.Msg", "github.com/nats-io/nats.go/jetstream.Msg",
		"github.com/nsqio/go-nsq.Message", "github.com/rabbitmq/amqp091-go.Delivery", "github.com/streadway/amqp.Delivery",
		"github.com/riverqueue/river.Job", "github.com/segmentio/kafka-go.Message", "github.com/twmb/franz-go/pkg/kgo.Record",
	)
	// Commands are given to a subcommand, which main reaches only through a framework.
	Commands = set("github.com/spf13/cobra.Command", "github.com/urfave/cli.Context", "github.com/urfave/cli.Command")
)

// FrameworkContexts are the parameter types from which a handler gets its request.
var FrameworkContexts = set("*"+Gin+".Context", Echo4+".Context", "*"+Echo5+".Context")

// IsServerStream reports whether a parameter type is the stream of a gRPC handler.
func IsServerStream(typeName string) bool {
	if name, ok := strings.CutPrefix(typeName, "google.golang.org/grpc."); ok {
		return name == "ServerStream" || strings.HasSuffix(name, "StreamingServer")
	}
	name := typeName[strings.LastIndexByte(typeName, '.')+1:]
	return strings.Contains(name, "_") && strings.HasSuffix(name, "Server")
}

// Hijackers take a connection away from the HTTP server.
var Hijackers = []string{
	"net/http.Hijacker.Hijack", "net/http.ResponseController.Hijack", "github.com/gorilla/websocket.Upgrader.Upgrade",
	"github.com/coder/websocket.Accept", "nhooyr.io/websocket.Accept",
}
