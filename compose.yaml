services:
  cairn:
    build: .
    ports:
      - "127.0.0.1:7860:7860"
    environment:
      CAIRN_OLLAMA_URLS: http://ollama:11434
      CAIRN_PUBLIC_URL: ${CAIRN_PUBLIC_URL:-}
    volumes:
      - home:/data
    depends_on:
      ollama:
        condition: service_healthy
    cap_drop: [ALL]
    restart: unless-stopped

  ollama:
    image: ollama/ollama:0.24.0
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - ollama:/root/.ollama
    healthcheck:
      test: [CMD, ollama, list]
      interval: 5s
    restart: unless-stopped

volumes:
  home:
  ollama:
