package admin

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/output"
)

// WriteVersions writes a table, with a star on the current version, or JSON.
func WriteVersions(w io.Writer, format output.Format, list *rnagov1.ListVersionsResponse) error {
	return write(w, format, list, func(table io.Writer) {
		fmt.Fprintln(table, "VERSION\tCURRENT\tMETHOD\tMB\tNOTE")
		for _, v := range list.GetVersions() {
			star := ""
			if v.GetCurrent() {
				star = "*"
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%.1f\t%s\n", output.Printable(v.GetVersion()), star, output.Printable(v.GetMethod()),
				float64(v.GetSizeBytes())/1e6, output.Printable(v.GetNote()))
		}
	})
}

// WriteOperations writes a table or JSON.
func WriteOperations(w io.Writer, format output.Format, list *longrunningpb.ListOperationsResponse) error {
	return write(w, format, list, func(table io.Writer) {
		fmt.Fprintln(table, "OPERATION\tBEGAN\tSTATE")
		for _, operation := range list.GetOperations() {
			began := metadataOf(operation).GetCreateTime().AsTime().Format(time.RFC3339)
			fmt.Fprintf(table, "%s\t%s\t%s\n", operation.GetName(), began, output.Printable(state(operation)))
		}
	})
}

func state(operation *longrunningpb.Operation) string {
	if !operation.GetDone() {
		metadata := metadataOf(operation)
		if metadata.GetStepsTotal() == 0 {
			return "Running: " + metadata.GetStage()
		}
		return fmt.Sprintf("Running: %s, %d%%", metadata.GetStage(), 100*metadata.GetStepsDone()/metadata.GetStepsTotal())
	}
	verdict, err := outcome(operation)
	if err != nil {
		return fmt.Sprintf("%s: %s", status.Code(err), status.Convert(err).Message())
	}
	return verdict.String()
}

func write(w io.Writer, format output.Format, reply proto.Message, rows func(table io.Writer)) error {
	if format == output.JSON {
		_, err := fmt.Fprintln(w, output.JSONOptions.Format(reply))
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	rows(table)
	return table.Flush()
}
