# Untested: no image has been built from this file. Build from the repository's root:
#   docker build -f deploy/Dockerfile -t gambeson .
FROM node:22-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node /data && chmod +x dist/server/cli.js && ln -s /app/dist/server/cli.js /usr/local/bin/gambeson
USER node
ENV GAMBESON_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:8080/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"
CMD ["gambeson", "serve"]
