package server_test

import (
	"strings"
	"testing"
	"time"

	rnagov1 "rnago/api/rnago/v1"
)

func TestAModelRolledBackWhileWarmingIsNeverServed(t *testing.T) {
	// With no polling, only the look at the store that follows the warming can see the rollback.
	for name, poll := range map[string]time.Duration{"seen while warming": 10 * time.Millisecond, "seen after warming": time.Hour} {
		t.Run(name, func(t *testing.T) {
			config := adminConfig(t)
			config.PollInterval = poll
			warmings := config.HoldWarming()
			f, admin := startAdmin(t, config)
			publish(t, config.Store, 2)
			_, err := admin.PromoteVersion(t.Context(), &rnagov1.PromoteVersionRequest{Version: versionNumber(2)}) // makes the server look
			must(t, err)
			finish := <-warmings
			if inSync := f.metric("rnago_model_in_sync"); inSync != 0 {
				t.Errorf("in sync is %v while the current model warms", inSync)
			}
			_, err = config.Store.Rollback(t.Context())
			must(t, err)
			if poll < time.Hour {
				eventually(t, "the cancellation", func() bool { return strings.Contains(f.logText(), "dropping") })
			}
			close(finish)
			f.awaitMetric("rnago_model_in_sync", 1)
			f.awaitVersion(versionNumber(1))
			if served := f.logs.FilterMessage("serving a model").Len(); served != 1 {
				t.Errorf("%d models were served:\n%s", served, f.logText())
			}
		})
	}
}
