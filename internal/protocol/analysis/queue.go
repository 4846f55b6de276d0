package analysis

import (
	"cmp"
	"container/heap"
	"context"
	"slices"
	"sync"

	"github.com/kishi/kishi/internal/game"
)

// task is one turn of a query.
type task struct {
	query    *query
	turn     int
	priority int64
	arrival  int // its place among all the session's tasks
	index    int // in the heap
}

func compareTasks(a, b *task) int {
	return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.arrival, b.arrival))
}

// taskHeap implements [heap.Interface], with the most urgent task on top.
type taskHeap []*task

func (h taskHeap) Len() int           { return len(h) }
func (h taskHeap) Less(i, j int) bool { return compareTasks(h[i], h[j]) < 0 }

func (h taskHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *taskHeap) Push(x any) {
	t := x.(*task)
	t.index = len(*h)
	*h = append(*h, t)
}

func (h *taskHeap) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	*h = slices.Delete(*h, last, last+1)
	return t
}

// slot runs one task at a time.
type slot struct {
	// engines has one for each game that has been asked about.
	engines map[string]game.Engine
	// generation is the queue's when the engines last began afresh.
	generation int
}

// job is a task that has been given a slot.
type job struct {
	*task
	*slot
	ctx    context.Context
	cancel context.CancelFunc
	// rivals is how many tasks, with this one, have a use for the cores.
	rivals int
	// fresh says that the slot's engines are to forget what they know.
	fresh bool
}

// queue runs tasks by priority, so many at a time.
type queue struct {
	ctx   context.Context
	slots int
	run   func(*job)

	mu       sync.Mutex
	waiting  taskHeap
	running  []*job
	idle     []*slot // the latest last, so that few of them take memory when few are needed
	arrivals int
	bytes    int
	// generation counts the calls of forget.
	generation int

	progress chan struct{} // has a value after a task has ended
	jobs     sync.WaitGroup
}

func newQueue(ctx context.Context, slots int, run func(*job)) *queue {
	q := &queue{ctx: ctx, slots: slots, run: run, progress: make(chan struct{}, 1)}
	for range slots {
		q.idle = append(q.idle, &slot{engines: map[string]game.Engine{}})
	}
	return q
}

// add queues the turns of a query.
func (q *queue) add(owner *query, tasks []*task) {
	if len(tasks) == 0 {
		return
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	owner.unfinished = len(tasks)
	q.bytes += owner.size() + len(tasks)*taskBytes
	for _, t := range tasks {
		t.arrival = q.arrivals
		q.arrivals++
		heap.Push(&q.waiting, t)
	}
	q.dispatch()
}

// dispatch gives the idle slots to the most urgent tasks.
func (q *queue) dispatch() {
	for len(q.idle) > 0 && len(q.waiting) > 0 && q.ctx.Err() == nil {
		last := len(q.idle) - 1
		j := &job{slot: q.idle[last], rivals: min(len(q.running)+len(q.waiting), q.slots)}
		q.idle = q.idle[:last]
		j.task = heap.Pop(&q.waiting).(*task)
		j.ctx, j.cancel = context.WithCancel(q.ctx)
		j.fresh = j.generation != q.generation
		j.generation = q.generation

		q.running = append(q.running, j)
		q.jobs.Go(func() {
			q.run(j)
			q.finish(j)
		})
	}
}

func (q *queue) finish(j *job) {
	j.cancel()
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = slices.DeleteFunc(q.running, func(other *job) bool { return other == j })
	q.idle = append(q.idle, j.slot)
	q.release(j.task)
	q.dispatch()
	signal(q.progress)
}

// signal leaves a value in a channel that has room for one, unless it has one already.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// release stops counting the memory of a task that has ended, and after its last that of a query.
func (q *queue) release(t *task) {
	q.bytes -= taskBytes
	t.query.unfinished--
	if t.query.unfinished == 0 {
		q.bytes -= t.query.size()
	}
}

// terminate stops the running tasks that match, and takes out and returns the waiting ones.
func (q *queue) terminate(matches func(*task) bool) (unstarted []*task) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, j := range q.running {
		if matches(j.task) {
			j.cancel()
		}
	}
	for _, t := range q.waiting {
		if matches(t) {
			unstarted = append(unstarted, t)
		}
	}
	for _, t := range unstarted {
		heap.Remove(&q.waiting, t.index)
		q.release(t)
	}
	slices.SortFunc(unstarted, compareTasks)
	return unstarted
}

// forget has every slot's engines begin afresh at its next task.
func (q *queue) forget() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.generation++
}

// size returns about how many bytes the unfinished tasks take.
func (q *queue) size() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.bytes
}

// wait returns when nothing runs. Nothing then waits either, unless the queue's context has ended.
func (q *queue) wait() { q.jobs.Wait() }
