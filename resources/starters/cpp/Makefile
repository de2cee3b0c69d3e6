CXXFLAGS = -std=c++20 -O1 -g -Wall -D_GLIBCXX_ASSERTIONS -Ilibraries

engine: engine.o protocol.o
	$(CXX) $(LDFLAGS) -o $@ $^

engine.o protocol.o: protocol.h

# It reads a large library, and is compiled only once.
protocol.o: CXXFLAGS += -O0 -g0
