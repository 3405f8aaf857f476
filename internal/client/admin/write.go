package admin

import (
	"fmt"
	"io"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	"google.golang.org/grpc/status"

	rnagov1 "rnago/api/rnago/v1"
	"rnago/internal/render"
)

// WriteVersions writes a table, with a star on the current version, or JSON.
func WriteVersions(w io.Writer, format render.Format, list *rnagov1.ListVersionsResponse) error {
	var rows [][]string
	for _, v := range list.GetVersions() {
		star := ""
		if v.GetCurrent() {
			star = "*"
		}
		rows = append(rows, []string{v.GetVersion(), star, v.GetMethod(), fmt.Sprintf("%.1f", float64(v.GetSizeBytes())/1e6), v.GetNote()})
	}
	return render.Listing(w, format, list, "version current method mb note", rows)
}

// WriteOperations writes a table or JSON.
func WriteOperations(w io.Writer, format render.Format, list *longrunningpb.ListOperationsResponse) error {
	var rows [][]string
	for _, operation := range list.GetOperations() {
		rows = append(rows, []string{operation.GetName(), metadataOf(operation).GetCreateTime().AsTime().Format(time.RFC3339), state(operation)})
	}
	return render.Listing(w, format, list, "operation began state", rows)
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
	return verdict.Summary()
}
