# Scaled mode behind Caddy. Put UPCARD_URL and POSTGRES_PASSWORD in deploy/.env first.
name: upcard

x-upcard: &upcard
  build: { context: .., dockerfile: deploy/Dockerfile }
  restart: unless-stopped
  init: true
  environment:
    UPCARD_URL: ${UPCARD_URL:?Set it to the address that members open}
    UPCARD_PROXIES: 172.30.0.0/24
    UPCARD_BACKUPS: ${UPCARD_BACKUPS:-14}
    DATABASE_URL: postgresql://upcard:${POSTGRES_PASSWORD:?Set it to letters and digits}@postgresql/upcard
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes: ["data:/data"]
  depends_on:
    postgresql: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *upcard
    command: serve --host 0.0.0.0
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://localhost:8000/health/?web')"]
      start_period: 1m
  worker:
    <<: *upcard
    command: worker
  beat:
    <<: *upcard
    command: beat

  postgresql:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: upcard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgresql:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, localhost, -U, upcard]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs keeping.
    command: [redis-server, --save, ""]
  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      UPCARD_URL: ${UPCARD_URL}
      UPCARD_UPSTREAMS: web:8000
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.0.0/24 }]

volumes: { data: {}, postgresql: {}, certificates: {} }
