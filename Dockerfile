FROM python:3.14-slim-trixie

# The CPU build of PyTorch is gigabytes smaller. Pass its wheel's folder or index to use it.
ARG PIP_EXTRA_INDEX_URL=""

COPY . /src
RUN python -m venv /opt/cairn \
    && /opt/cairn/bin/pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --uid 1000 --create-home cairn \
    && install -d -o cairn -m 700 /data

ENV PATH=/opt/cairn/bin:$PATH CAIRN_HOME=/data HF_HOME=/data/cache/huggingface
USER 1000
WORKDIR /data
VOLUME /data
EXPOSE 7860
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:7860/api/health')"]
ENTRYPOINT ["cairn"]
CMD ["serve", "--host", "0.0.0.0"]
