FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/parlorbot \
    && /opt/parlorbot/bin/pip install --no-cache-dir -c /source/constraints.txt '/source[postgres]'

FROM python:3.13-slim
COPY --from=build /opt/parlorbot /opt/parlorbot
RUN useradd --system parlorbot && install -d -o parlorbot -m 700 /data
USER parlorbot
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/opt/parlorbot/bin/parlorbot"]
CMD ["run"]
