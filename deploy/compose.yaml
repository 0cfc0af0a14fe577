# Untested: this file has never been run. The Caddyfile that it mounts is tested.
#   GAMBESON_DOMAIN=play.example.org docker compose -f deploy/compose.yaml up -d --build
name: gambeson
services:
  gambeson:
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment: { GAMBESON_PROXIES: 1 }
    volumes: [campaigns:/data]
    restart: unless-stopped
  caddy:
    image: caddy:2
    environment:
      GAMBESON_DOMAIN: ${GAMBESON_DOMAIN:?Set GAMBESON_DOMAIN to the public name of this server}
      GAMBESON_UPSTREAM: gambeson:8080
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    restart: unless-stopped
volumes:
  campaigns:
  certificates:
