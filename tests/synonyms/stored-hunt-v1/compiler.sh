if grep -q volatile "$1"; then
  [ -e slow ] && { [ -e seen ] && sleep 9; touch seen; }
  kill -SEGV $$
fi
exit 0
