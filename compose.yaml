# A server, a worker and PostgreSQL. docs/team.md has the steps.
x-crewroom: &crewroom
  build: .
  restart: unless-stopped
  environment:
    CREWROOM_DATABASE_URL: postgresql://crewroom:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@database/crewroom
  env_file: .env
  volumes:
    - data:/data
    - workspace:/workspace
  depends_on:
    database: {condition: service_healthy}

services:
  server:
    <<: *crewroom
    command: [serve, --host, 0.0.0.0, --port, "8501", --no-worker]
    ports: ["127.0.0.1:8501:8501"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/api/health')"]
      start_period: 60s

  worker:
    <<: *crewroom
    command: [worker]
    stop_grace_period: 30s

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: crewroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --username, crewroom]
      interval: 5s

volumes:
  data:
  workspace:
  database:
