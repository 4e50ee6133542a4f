FROM python:3.12-slim

COPY . /src
# The lock gives the versions, and the project says which of them are needed.
RUN pip install --no-cache-dir --constraint /src/requirements.lock "/src[discord,slack]" \
    && rm -r /src \
    && useradd --create-home crewroom \
    && install -d -o crewroom /data /workspace

USER crewroom
ENV CREWROOM_HOME=/data CREWROOM_WORKSPACE=/workspace XDG_CACHE_HOME=/data/cache
WORKDIR /workspace
EXPOSE 8501
ENTRYPOINT ["crewroom"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8501"]
