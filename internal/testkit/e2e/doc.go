// Package e2e tests the rnago binary with the programs that it is deployed
// among. Its tests have the build tag e2e and are run by scripts/e2e, from the
// repository's root and in a network namespace where every port is free.
package e2e
