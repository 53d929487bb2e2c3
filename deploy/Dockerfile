# Built from the top of the repository: docker build -f deploy/Dockerfile .
FROM python:3.12-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system pencilsite \
    && install -d -o pencilsite -m 700 /data

USER pencilsite
WORKDIR /data
ENV PENCILSITE_DATA_DIR=/data PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["pencilsite"]
CMD ["serve", "--host", "0.0.0.0"]
