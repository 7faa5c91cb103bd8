# From the top of the repository: docker build -f deploy/Dockerfile -t upcard .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/upcard \
    && /opt/upcard/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/upcard /opt/upcard
RUN useradd --system upcard && install -d -o upcard -m 0700 /data
USER upcard
ENV PATH=/opt/upcard/bin:$PATH UPCARD_DATA=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["upcard"]
CMD ["serve", "--host", "0.0.0.0"]
