# Any image with a shell, Go 1.26 and Debian's CA bundle will do.
ARG BUILDER=docker.io/library/golang:1.26
FROM ${BUILDER} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -ldflags="-s -w" -o /rnago ./cmd/rnago

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /rnago /rnago
USER 65532:65532
# This also makes /tmp, for that user.
WORKDIR /tmp
ENV RNAGO_LISTEN=:50051
EXPOSE 50051
ENTRYPOINT ["/rnago"]
CMD ["serve"]
